//! Archives that many threads pack and unpack.

use std::fs;
use std::io::{Read, Write};

use ninefold::Run;
use ninefold::io::{Error, GridStyle, ReadOptions, Reader, Writer};
use tempfile::TempDir;

use crate::support::*;

fn gzip(text: &[u8], level: u32) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(level));
    encoder.write_all(text).and_then(|()| encoder.finish()).unwrap()
}

fn bzip2(text: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(text).and_then(|()| encoder.finish()).unwrap()
}

fn read_archive(archive: &[u8], threads: usize) -> Result<Vec<ninefold::Grid>, Error> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("packed"), archive).unwrap();
    read_grids(Reader::open(folder.path().join("packed"), &ReadOptions::new())?, threads)
}

#[test]
fn an_archive_depends_on_its_text_alone() {
    let (folder, text) = (TempDir::new().unwrap(), written(&PUZZLES, GridStyle::Line));
    for name in ["out.gz", "out.zst"] {
        let path = folder.path().join(name);
        let archives = [1, 2, 7].map(|threads| {
            let mut writer = Writer::create(&path, puzzles_in(GridStyle::Line)).unwrap();
            let mut reader = Reader::from_stream(&text[..], "text", &ReadOptions::new()).unwrap();
            reader
                .map_into(&Run::on_threads(threads), &mut writer, |batch| batch.grids().to_vec())
                .unwrap();
            writer.commit().unwrap();
            fs::read(&path).unwrap()
        });
        assert!(archives.iter().all(|archive| *archive == archives[0]), "{name}");
        let mut unpacked = Vec::new();
        match name {
            "out.gz" => {
                drop(flate2::read::MultiGzDecoder::new(&archives[0][..]).read_to_end(&mut unpacked))
            }
            _ => unpacked = zstd::decode_all(&archives[0][..]).unwrap(),
        }
        assert!(unpacked == text && read_archive(&archives[0], 3).unwrap() == *PUZZLES, "{name}");
    }
}

#[test]
fn an_archive_of_nothing_is_still_an_archive() {
    let folder = TempDir::new().unwrap();
    Writer::create(folder.path().join("out.zst"), puzzles_in(GridStyle::Line))
        .unwrap()
        .commit()
        .unwrap();
    let archive = fs::read(folder.path().join("out.zst")).unwrap();
    assert!(!archive.is_empty() && zstd::decode_all(&archive[..]).unwrap().is_empty());
}

#[test]
fn many_members_read_alike_on_any_threads_and_damage_is_found() {
    let text = written(&PUZZLES, GridStyle::Line);
    type Packer = fn(&[u8]) -> Vec<u8>;
    let packers: [Packer; 3] =
        [|part| gzip(part, 1), |part| zstd::encode_all(part, 1).unwrap(), bzip2];
    for pack in packers {
        let members: Vec<_> = text.chunks(100_000).map(pack).collect();
        let whole = members.concat();
        let cut_within =
            [&members[..20].concat(), &members[20][..999], &members[21..].concat()].concat();
        for threads in [1, 3] {
            assert!(read_archive(&whole, threads).unwrap() == *PUZZLES);
            assert!(read_archive(&whole[..whole.len() - 3], threads).is_err());
            assert!(read_archive(&cut_within, threads).is_err());
        }
    }
}

#[test]
fn bytes_that_only_look_like_the_start_of_a_member_mislead_nobody() {
    // At level 0 the text is stored as it is, and each line's comment is a whole gzip header.
    let line = |grid| {
        [format!("{grid} # ").as_bytes(), b"\x1f\x8b\x08\x01\x01\x01\x01\x01\x01\x03\n"].concat()
    };
    let text: Vec<u8> = PUZZLES.iter().flat_map(line).collect();
    let archive: Vec<u8> = text.chunks(400_000).flat_map(|part| gzip(part, 0)).collect();
    assert!(read_archive(&archive, 3).unwrap() == *PUZZLES);
}

#[test]
fn padding_and_skippable_frames_are_no_data() {
    let text = written(&PUZZLES[..10], GridStyle::Line);
    for member in [gzip(&text, 6), bzip2(&text)] {
        for zeros in [1, 512, 100_000] {
            let padded = [member.clone(), vec![0; zeros]].concat();
            assert_eq!(read_archive(&padded, 2).unwrap(), PUZZLES[..10]);
            assert_eq!(read_archive(&padded.repeat(2), 2).unwrap(), PUZZLES[..10].repeat(2));
            assert!(
                read_archive(&[&padded[..], b"more text that is no member"].concat(), 2).is_err()
            );
        }
    }
    for first in 0x50..=0x5f {
        let skippable = [first, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, b'h', b'i'];
        let archive =
            [&skippable[..], &zstd::encode_all(&text[..], 0).unwrap(), &skippable].concat();
        assert_eq!(read_archive(&archive, 2).unwrap(), PUZZLES[..10]);
    }
}
