//! Where bytes go: a stream, which takes them in turn, or a new file, which takes them at offsets.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use same_file::Handle;

use super::draft::Draft;
use super::pack::{Compression, Packer, Part};
use super::path::{Lead, follow};
use crate::io::system::{Blocking, write_all_at};
use crate::run::lock;

enum Target<'a> {
    Nowhere,
    Stream(Mutex<Box<dyn Write + Send + 'a>>),
    Draft { draft: Draft, file: File, length: AtomicU64 },
}

/// Work that [`ByteSink::place`] leaves for any thread.
pub(in crate::io) struct DeferredWrite(Work);

enum Work {
    Write { offset: u64, bytes: Vec<u8> },
    Pack(Part),
}

pub(in crate::io) struct ByteSink<'a> {
    target: Target<'a>,
    packer: Option<Packer>,
    /// The file that is written to or replaced, if it exists.
    identity: Option<Handle>,
    pub(super) spares: Spares,
}

/// Buffers that have been written out. Fresh pages cost more than filling them does.
#[derive(Default)]
pub(super) struct Spares(Mutex<Vec<Vec<u8>>>);

impl Spares {
    /// An empty buffer to fill for [`ByteSink::place`].
    pub fn take(&self) -> Vec<u8> {
        lock(&self.0).pop().unwrap_or_default()
    }

    fn keep(&self, mut buffer: Vec<u8>) {
        buffer.clear();
        lock(&self.0).push(buffer);
    }
}

impl<'a> ByteSink<'a> {
    fn new(target: Target<'a>, identity: Option<Handle>) -> Self {
        Self { target, packer: None, identity, spares: Spares::default() }
    }

    pub fn nowhere() -> Self {
        Self::new(Target::Nowhere, None)
    }

    pub fn stream(stream: impl Write + Send + 'a) -> Self {
        Self::new(Target::Stream(Mutex::new(Box::new(stream))), None)
    }

    /// Writes through `file` from where it stands. Unbuffered, since it is given whole chunks.
    pub fn through(file: File) -> Self {
        let identity = file.try_clone().and_then(Handle::from_file).ok();
        Self { identity, ..Self::stream(Blocking(file)) }
    }

    pub fn create(path: &Path) -> io::Result<Self> {
        let packer = Compression::named_by(path)?.map(Packer::new);
        let byte_sink = match follow(path)? {
            Lead::Descriptor(file) => Self::through(file),
            Lead::Name(name) => match fs::metadata(path) {
                Ok(existing) if !existing.is_file() => Self::through(File::create(path)?),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {
                    let identity = Handle::from_path(&name).ok();
                    let (draft, file) = Draft::create(name)?;
                    Self::new(Target::Draft { draft, file, length: AtomicU64::new(0) }, identity)
                }
            },
        };
        Ok(Self { packer, ..byte_sink })
    }

    pub fn is_nowhere(&self) -> bool {
        matches!(self.target, Target::Nowhere)
    }

    /// The file that a commit replaces, and the one that takes its place.
    pub fn draft_paths(&self) -> Option<(&Path, &Path)> {
        let Target::Draft { draft, .. } = &self.target else { return None };
        Some((&draft.target, &draft.path))
    }

    /// Whether what is written would land in the regular file `input`, and be read back.
    pub fn feeds(&self, input: &File) -> bool {
        let is_input = |output: &Handle| {
            input.try_clone().and_then(Handle::from_file).is_ok_and(|input| input == *output)
        };
        matches!(self.target, Target::Stream(_)) && self.identity.as_ref().is_some_and(is_input)
    }

    /// Whether the two would mix their bytes, or one replace the other's. A terminal or the null
    /// device stores nothing, so those may be shared.
    pub fn collides_with(&self, other: &Self) -> bool {
        let target =
            |byte_sink: &Self| byte_sink.draft_paths().map(|(target, _)| target.to_owned());
        let is_shared = self.identity.as_ref().is_some_and(|own| {
            Some(own) == other.identity.as_ref() && !is_character_device(own.as_file())
        });
        let takes_draft =
            |a: &Self, b: &Self| matches!(&b.target, Target::Draft { file, .. } if a.feeds(file));
        is_shared
            || takes_draft(self, other)
            || takes_draft(other, self)
            || (target(self).is_some() && target(self) == target(other))
    }

    /// Takes the next bytes of the output. They are written once every write is done, and writes
    /// must start in the order that they are given.
    pub fn place(&self, bytes: Vec<u8>, mut leave: impl FnMut(DeferredWrite)) -> io::Result<()> {
        if let Some(packer) = &self.packer {
            packer.add(&bytes, |part| leave(DeferredWrite(Work::Pack(part))));
        } else if let Some(offset) = self.write_or_reserve(&bytes)? {
            leave(DeferredWrite(Work::Write { offset, bytes }));
            return Ok(());
        }
        self.spares.keep(bytes);
        Ok(())
    }

    /// Writes to a stream at once. For a file it only says where the bytes belong.
    fn write_or_reserve(&self, bytes: &[u8]) -> io::Result<Option<u64>> {
        match &self.target {
            Target::Nowhere => Ok(None),
            Target::Stream(stream) => {
                let mut stream = lock(stream);
                stream.write_all(bytes).and_then(|()| stream.flush()).map(|()| None)
            }
            Target::Draft { length, .. } => Ok(Some(length.fetch_add(bytes.len() as u64, Relaxed))),
        }
    }

    pub fn write_deferred(&self, DeferredWrite(work): DeferredWrite) -> io::Result<()> {
        match (work, &self.packer) {
            (Work::Pack(part), Some(packer)) => {
                let place = |member: Vec<u8>| Ok((self.write_or_reserve(&member)?, member));
                packer.pack(part, place)?.into_iter().try_for_each(|(offset, member)| {
                    offset.map_or(Ok(()), |offset| self.write_at(&member, offset))
                })
            }
            (Work::Pack(_), None) => unreachable!("only a packer makes parts"),
            (Work::Write { offset, bytes }, _) => {
                self.write_at(&bytes, offset).map(|()| self.spares.keep(bytes))
            }
        }
    }

    fn write_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        let Target::Draft { file, .. } = &self.target else {
            unreachable!("only a draft gives offsets")
        };
        write_all_at(file, bytes, offset)
    }

    /// Places bytes and does their writes, on the calling thread.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let (mut buffer, mut writes) = (self.spares.take(), Vec::new());
        buffer.extend_from_slice(bytes);
        self.place(buffer, |write| writes.push(write))?;
        // Each is done even after a failure, since a later part would wait for it.
        writes.into_iter().map(|write| self.write_deferred(write)).fold(Ok(()), Result::and)
    }

    /// Writes the last bytes. Only [`ByteSink::commit`] changes the target.
    pub fn finish(&mut self, is_alone: bool) -> io::Result<()> {
        if let Some(part) = self.packer.as_ref().and_then(Packer::last_part) {
            self.write_deferred(DeferredWrite(Work::Pack(part)))?;
        }
        self.identity = None;
        let Target::Draft { draft, file, .. } = &mut self.target else { return Ok(()) };
        draft.prepare(file, is_alone)
    }

    pub fn commit(self) -> io::Result<()> {
        match self.target {
            Target::Draft { draft, file, .. } => draft.commit(&file),
            Target::Nowhere | Target::Stream(_) => Ok(()),
        }
    }
}

fn is_character_device(file: &File) -> bool {
    #[cfg(unix)]
    return file.metadata().is_ok_and(|metadata| {
        std::os::unix::fs::FileTypeExt::is_char_device(&metadata.file_type())
    });
    #[cfg(not(unix))]
    return io::IsTerminal::is_terminal(file);
}
