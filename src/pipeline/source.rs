//! An input as a moving window of bytes: mapped if it is a large file, and read if not.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Deref;
use std::sync::Arc;

use memmap2::MmapOptions;

use super::decode::{MAGIC_LENGTH, Stream, decode, is_encoded};
use super::signals::MappedFile;

/// Below this, reading is as quick as mapping. It also keeps out files that only claim a size.
const WORTH_MAPPING: u64 = 64 << 10;
/// Mapped pages stay resident until they are unmapped, so a file is mapped a window at a time.
const WINDOW: u64 = 8 << 20;
const SMALLEST_READ: usize = 16 << 10;

/// Bytes that a worker can hold on to while the source moves on.
#[derive(Clone)]
pub(crate) struct SharedBytes {
    owner: Arc<dyn AsRef<[u8]> + Send + Sync>,
    start: usize,
}

impl SharedBytes {
    fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { owner: Arc::new(owner), start: 0 }
    }
}

impl Deref for SharedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.owner).as_ref()[self.start..]
    }
}

enum Supply {
    Map {
        file: File,
        end: u64,
    },
    /// A pipe is read once per turn, so that what has arrived is answered without delay.
    Stream {
        stream: Stream,
        is_pipe: bool,
    },
    /// An error that waits until the bytes before it have been used.
    Failed(io::Error),
    Ended,
}

pub(crate) struct Source {
    supply: Supply,
    window: SharedBytes,
    /// The bytes before the window.
    offset: u64,
    /// The text's length, if that is known without reading it.
    pub length: Option<u64>,
}

impl Source {
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        let length = Some(bytes.len() as u64);
        Self { supply: Supply::Ended, window: SharedBytes::new(bytes), offset: 0, length }
    }

    /// Reads `file` from its current position. The watch must outlive all work on its bytes.
    pub fn open(mut file: File, name: &str, may_map: bool) -> io::Result<(Self, Watch)> {
        let metadata = file.metadata()?;
        let (mut length, mut watch) = (None, Watch::default());
        let is_whole_file = metadata.is_file()
            && metadata.len() > 0
            && file.stream_position().is_ok_and(|at| at == 0);
        if is_whole_file {
            let mut start = Vec::new();
            (&file).take(MAGIC_LENGTH as u64).read_to_end(&mut start)?;
            file.rewind()?;
            length = (!is_encoded(&start)).then_some(metadata.len());
            watch.file = Some((file.try_clone()?, metadata.len()));
        }
        let supply = match length {
            Some(end) if may_map && end >= WORTH_MAPPING => {
                watch.mapped = Some(MappedFile::announce(name));
                // Whoever shares this descriptor should find it read to the end.
                file.seek(SeekFrom::End(0))?;
                Supply::Map { file, end }
            }
            _ => {
                enlarge_pipe(&file);
                Supply::Stream { stream: decode(Box::new(file))?, is_pipe: !metadata.is_file() }
            }
        };
        Ok((Self { supply, window: SharedBytes::new([]), offset: 0, length }, watch))
    }

    /// The bytes that have arrived and have not been consumed.
    pub fn window(&self) -> &SharedBytes {
        &self.window
    }

    /// Whether the input ends with the window.
    pub fn is_complete(&self) -> bool {
        matches!(self.supply, Supply::Ended)
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn consume(&mut self, length: usize) {
        self.window.start += length;
        self.offset += length as u64;
    }

    /// Adds to the window, about `wanted` bytes if they are there, or finds that it is complete.
    pub fn grow(&mut self, wanted: usize) -> io::Result<()> {
        self.supply = match std::mem::replace(&mut self.supply, Supply::Ended) {
            Supply::Map { file, end } => self.map(file, end, wanted)?,
            Supply::Stream { stream, is_pipe } => self.read(stream, is_pipe, wanted),
            Supply::Failed(error) => return Err(error),
            Supply::Ended => Supply::Ended,
        };
        Ok(())
    }

    fn map(&mut self, mut file: File, end: u64, wanted: usize) -> io::Result<Supply> {
        let length = (end - self.offset).min(WINDOW);
        // SAFETY: the map is only read, and only as bytes that may be anything. Another process
        // can still change the file: that gives other records, or a SIGBUS that ends the run.
        match unsafe { MmapOptions::new().offset(self.offset).len(length as usize).map(&file) } {
            Ok(map) => {
                self.window = SharedBytes::new(map);
                Ok(if self.offset + length == end {
                    Supply::Ended
                } else {
                    Supply::Map { file, end }
                })
            }
            // Some file systems cannot be mapped.
            Err(_) => {
                file.seek(SeekFrom::Start(self.offset + self.window.len() as u64))?;
                Ok(self.read(Box::new(file), false, wanted))
            }
        }
    }

    fn read(&mut self, mut stream: Stream, is_pipe: bool, wanted: usize) -> Supply {
        let kept = self.window.len();
        // Doubling what is kept stops a long record from being copied over and over.
        let wanted = wanted.max(kept).max(SMALLEST_READ);
        let mut buffer = Vec::with_capacity(kept + wanted);
        buffer.extend_from_slice(&self.window);
        let read = if is_pipe {
            buffer.resize(kept + wanted, 0);
            let read = read_once(&mut stream, &mut buffer[kept..]);
            buffer.truncate(kept + read.as_ref().unwrap_or(&0));
            read.map(|length| length == 0)
        } else {
            (&mut stream).take(wanted as u64).read_to_end(&mut buffer).map(|length| length < wanted)
        };
        self.window = SharedBytes::new(buffer);
        match read {
            Ok(true) => Supply::Ended,
            Ok(false) => Supply::Stream { stream, is_pipe },
            Err(error) => Supply::Failed(error),
        }
    }

    /// The text's length, reading it through if need be.
    pub fn measure(mut self) -> io::Result<u64> {
        while self.length.is_none() && !self.is_complete() {
            self.consume(self.window.len());
            self.grow(1 << 20)?;
        }
        Ok(self.length.unwrap_or(self.offset + self.window.len() as u64))
    }
}

fn read_once(stream: &mut Stream, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match stream.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            read => return read,
        }
    }
}

/// Lets a pipe hold a whole chunk. It does no harm where it fails.
fn enlarge_pipe(_file: &File) {
    #[cfg(target_os = "linux")]
    // SAFETY: the descriptor is open, and this request takes an integer and touches no memory.
    unsafe {
        libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(_file), libc::F_SETPIPE_SZ, 1 << 20);
    }
}

/// Notices a file that is truncated while it is being read.
#[derive(Default)]
pub(crate) struct Watch {
    file: Option<(File, u64)>,
    mapped: Option<MappedFile>,
}

impl Watch {
    /// A read just ends early, and a map shows zeros up to its page's end: neither is an error.
    pub fn check(&self) -> io::Result<()> {
        match &self.file {
            Some((file, length)) if file.metadata()?.len() < *length => {
                Err(io::Error::other("the file was truncated while it was being read"))
            }
            _ => Ok(()),
        }
    }
}
