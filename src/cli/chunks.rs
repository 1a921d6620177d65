//! Cutting a source into chunks that end between records.

use anyhow::Result;

use crate::io::parse::{
    Format, Options, Parser, RECORD_LIMIT, Records, Refusal, Remedy, Stop, Text, detect,
};
use crate::pipeline::{SharedBytes, Source};

/// A source whose layout is known.
pub(super) struct Chunks {
    pub source: Source,
    parser: Box<dyn Parser>,
}

/// Some whole records, with all that it takes to read them on another thread.
pub(super) struct Chunk {
    /// The chunk and the text after it, which a parser may need to look at.
    window: SharedBytes,
    is_complete: bool,
    parser: Box<dyn Parser>,
    pub offset: u64,
    pub length: usize,
}

/// A parser is shown no more than one record may take, so that the limit is the same whether
/// a file is mapped or piped.
fn visible(window: &[u8], is_complete: bool) -> Text<'_> {
    Text::new(
        &window[..window.len().min(RECORD_LIMIT)],
        is_complete && window.len() <= RECORD_LIMIT,
    )
}

/// Repeats `attempt` with more and more of the source, until it has seen enough.
fn with_enough<T>(
    source: &mut Source,
    wanted: usize,
    mut attempt: impl FnMut(Text<'_>) -> Result<T, Stop>,
) -> Result<T> {
    loop {
        match attempt(visible(source.window(), source.is_complete())) {
            Ok(result) => return Ok(result),
            Err(Stop::Refused(refusal)) => return Err(refusal.into()),
            Err(Stop::NeedMore) if source.window().len() > RECORD_LIMIT || source.is_complete() => {
                return Err(Refusal::too_long().into());
            }
            Err(Stop::NeedMore) => source.grow(wanted)?,
        }
    }
}

impl Chunks {
    /// Detects the layout, and moves past the preamble.
    pub fn start(mut source: Source, options: &Options) -> Result<(Self, Format)> {
        let format = with_enough(&mut source, 0, |text| detect(text, options))?;
        source.consume(format.preamble.len());
        Ok((Self { source, parser: format.parser.fork() }, format))
    }

    /// The next chunk of about `wanted` bytes, or fewer if no more have arrived.
    pub fn next(&mut self, wanted: usize) -> Result<Option<Chunk>> {
        let parser = self.parser.fork();
        let length = with_enough(&mut self.source, wanted, |text| match text.bytes {
            [] if !text.complete => Err(Stop::NeedMore),
            _ => self.parser.cut(text, wanted),
        })?;
        if length == 0 {
            self.parser.finish()?;
            return Ok(None);
        }
        let source = &mut self.source;
        let (window, is_complete) = (source.window().clone(), source.is_complete());
        let chunk = Chunk { window, is_complete, parser, offset: source.offset(), length };
        source.consume(length);
        Ok(Some(chunk))
    }
}

impl Chunk {
    pub fn bytes(&self) -> &[u8] {
        &self.window[..self.length]
    }

    /// Replaces `records` with the chunk's. After a refusal, they are those before it.
    pub fn read(&mut self, records: &mut Records) -> Result<(), Refusal> {
        records.clear();
        match self.parser.read(visible(&self.window, self.is_complete), self.length, records) {
            Ok(()) => Ok(()),
            Err(Stop::Refused(refusal)) => Err(refusal),
            // The same text was enough to cut the chunk.
            Err(Stop::NeedMore) => Err(Refusal::new("the file changed while it was being read")),
        }
    }
}

/// Puts a refusal's remedy and line in its message. `lines` were read before the text that it counts from.
pub(super) fn locate(error: anyhow::Error, lines: u64) -> anyhow::Error {
    let Some(refusal) = error.downcast_ref::<Refusal>() else { return error };
    let remedy = match refusal.remedy {
        Some(Remedy::ChooseColumn) => "; choose one with --column",
        Some(Remedy::ChooseFirstCell) => "; give the first with --column N",
        Some(Remedy::ChooseLayout) => "; see `--help` for the layouts, and name one with --from",
        Some(Remedy::DropColumn) => "; leave --column out for this layout",
        None => "",
    };
    let error = anyhow::anyhow!("{refusal}{remedy}");
    match refusal.line {
        Some(line) => error.context(format!("line {}", lines + u64::from(line) + 1)),
        None => error,
    }
}
