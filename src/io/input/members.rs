//! Unpacking an archive member by member, and several at once where it has many small ones.
//!
//! None of the formats has to say where its members start, so that is guessed from their first
//! bytes. A stretch that begins at a true start, and unpacks to its last byte, proves that the next
//! begins at one too. Whatever fails is read again the plain way, which finds the true error.

use std::collections::VecDeque;
use std::io::{self, BufRead, Cursor, Read};
use std::ops::Range;

use super::codec::{Codec, Member};
use crate::io::lookahead::Lookahead;
use crate::run::Run;

/// The packed bytes that are worth a thread.
const SHORTEST_STRETCH: usize = 256 << 10;
/// The most that a thread holds, packed or not. Larger members are read the plain way.
const LONGEST_STRETCH: usize = 8 << 20;

/// Gives the run whose threads may help just now, if there is one.
pub(super) type Helpers<'a> = Box<dyn Fn() -> Option<Run> + Send + 'a>;

enum State<'a> {
    Between(Lookahead<'a>),
    Within(Box<dyn Member<'a> + 'a>),
    Ended,
}

pub(super) struct Members<'a> {
    codec: &'static Codec,
    state: State<'a>,
    helpers: Helpers<'a>,
    /// Text that was unpacked ahead.
    ready: VecDeque<Cursor<Vec<u8>>>,
    /// The text of the last member that was read the plain way.
    member_length: usize,
    /// The place in the archive before which nothing is unpacked ahead.
    plain_until: u64,
}

impl<'a> Members<'a> {
    pub fn new(codec: &'static Codec, archive: Lookahead<'a>, helpers: Helpers<'a>) -> Self {
        let (state, ready) = (State::Between(archive), VecDeque::new());
        // The first member shows whether there are more, and how large they are.
        Self { codec, state, helpers, ready, member_length: 0, plain_until: 1 }
    }

    fn advance(&mut self, mut archive: Lookahead<'a>) -> io::Result<State<'a>> {
        if self.codec.allows_padding {
            skip_zeros(&mut archive)?;
        }
        if archive.fill_buf()?.is_empty() {
            return Ok(State::Ended);
        }
        if let Some(run) = (self.helpers)().filter(|run| run.threads() > 1)
            && self.member_length <= LONGEST_STRETCH
            && archive.position() >= self.plain_until
        {
            self.unpack_ahead(&mut archive, &run)?;
            return Ok(State::Between(archive));
        }
        self.member_length = 0;
        Ok(State::Within((self.codec.open)(archive)?))
    }

    fn unpack_ahead(&mut self, archive: &mut Lookahead<'_>, run: &Run) -> io::Result<()> {
        let (codec, stretches) = (self.codec, find_stretches(self.codec, archive, run.threads())?);
        let packed = archive.fill_buf()?;
        // Finding no stretch counts as one that failed.
        let texts = run.map_ranges(stretches.len().max(1), 1..=1, &|nth| {
            Ok(vec![stretches.get(nth.start).and_then(|it| unpack(codec, &packed[it.clone()]))])
        });
        let texts = texts.map_err(io::Error::other)?;
        for (index, text) in texts.into_iter().enumerate() {
            let length = stretches.get(index).map_or(LONGEST_STRETCH, Range::len);
            let Some(text) = text else {
                self.plain_until = archive.position() + length as u64;
                break;
            };
            self.ready.push_back(Cursor::new(text));
            archive.consume(length);
        }
        Ok(())
    }

    fn read_text(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = match (self.ready.front_mut(), &mut self.state) {
                (Some(text), _) => text.read(buffer)?,
                (None, State::Within(member)) => {
                    let read = member.read(buffer)?;
                    self.member_length = self.member_length.saturating_add(read);
                    read
                }
                (None, _) => 0,
            };
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            if self.ready.pop_front().is_none() {
                self.state = match std::mem::replace(&mut self.state, State::Ended) {
                    State::Between(archive) => self.advance(archive)?,
                    State::Within(member) => State::Between(member.into_archive()),
                    State::Ended => return Ok(0),
                };
            }
        }
    }
}

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_text(buffer).map_err(|error| {
            let name = self.codec.name;
            let cause = match error.kind() {
                io::ErrorKind::Unsupported => format!("cannot unpack the {name} data: {error}"),
                _ => format!(
                    "cannot unpack the {name} data, which may be truncated or damaged: {error}"
                ),
            };
            io::Error::new(error.kind(), cause)
        })
    }
}

fn skip_zeros(archive: &mut Lookahead<'_>) -> io::Result<()> {
    loop {
        match archive.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(()),
            zeros => archive.consume(zeros),
        }
    }
}

/// Up to `count` stretches, each of which ends where a member seems to start or the archive ends.
fn find_stretches(
    codec: &Codec,
    archive: &mut Lookahead<'_>,
    count: usize,
) -> io::Result<Vec<Range<usize>>> {
    let (mut stretches, mut start, mut searched) = (Vec::new(), 0, SHORTEST_STRETCH);
    while stretches.len() < count && searched < start + LONGEST_STRETCH {
        let wanted = searched + SHORTEST_STRETCH;
        let packed = archive.peek(wanted)?;
        if let Some(found) = codec.find_member(packed.get(searched..).unwrap_or_default()) {
            stretches.push(start..searched + found);
            (start, searched) = (searched + found, searched + found + SHORTEST_STRETCH);
        } else if packed.len() < wanted {
            stretches.push(start..packed.len());
            break;
        } else {
            searched = wanted;
        }
    }
    Ok(stretches)
}

/// `None` unless `packed` is whole members, of a text that is not too long.
fn unpack(codec: &'static Codec, packed: &[u8]) -> Option<Vec<u8>> {
    let members = Members::new(codec, Lookahead::new(Box::new(packed)), Box::new(|| None));
    let mut text = Vec::new();
    members.take(LONGEST_STRETCH as u64 + 1).read_to_end(&mut text).ok()?;
    (text.len() <= LONGEST_STRETCH).then_some(text)
}
