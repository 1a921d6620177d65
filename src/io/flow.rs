//! From a reader through the caller's work to writers, on many threads and in order.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::batch::{Batch, Turns};
use super::error::Error;
use super::input::{Batching, Chunk, Dealer, Desk, Reader};
use super::output::{Chore, Passage, Rows, Section, Writer};
use super::render::Row;
use crate::run::{Cancel, Cancelled, Run, Shift, Stages, lock};

/// A couple of dozen puzzles, which take less time than starting a thread does.
const TINY: usize = 2 << 10;

impl Reader<'_> {
    /// Writes a row for each record. `work` gives one result for each of a batch's grids, and a
    /// damaged record keeps its place.
    ///
    /// # Errors
    ///
    /// The first in input order. The rows before it have been written.
    ///
    /// # Panics
    ///
    /// If `work` gives fewer results than there are grids.
    pub fn map_into<I: IntoIterator<Item: Row>>(
        &mut self,
        run: &Run,
        writer: &mut Writer<'_>,
        work: impl Fn(&Batch<'_>) -> I + Sync,
    ) -> Result<(), Error> {
        self.write_with(run, [writer], |batch, [rows]| Ok(rows.extend(work(batch))?))
    }

    /// Lets `work` give any rows for each batch, to any number of writers.
    ///
    /// # Errors
    ///
    /// As for [`Reader::map_into`].
    pub fn write_with<E: From<Error> + From<Cancelled> + Send, const N: usize>(
        &mut self,
        run: &Run,
        writers: [&mut Writer<'_>; N],
        work: impl Fn(&Batch<'_>, &mut [Rows<'_>; N]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        self.flow(run, writers, work, Ok)
    }

    /// Gives `consume` what `work` makes of each batch, in order.
    ///
    /// # Errors
    ///
    /// The first in input order. The results before it have been consumed.
    pub fn read_with<T: Send, E: From<Error> + From<Cancelled> + Send>(
        &mut self,
        run: &Run,
        work: impl Fn(&Batch<'_>) -> Result<T, E> + Sync,
        consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.flow(run, [], |batch, _| work(batch), consume)
    }

    fn flow<T: Send, E: From<Error> + From<Cancelled> + Send, const N: usize>(
        &mut self,
        run: &Run,
        writers: [&mut Writer<'_>; N],
        work: impl Fn(&Batch<'_>, &mut [Rows<'_>; N]) -> Result<T, E> + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let halt = run.new_halt();
        let (dealer, batching, format) = self.attend(&halt, run.threads())?;
        let sections = writers
            .into_iter()
            .map(|writer| writer.begin(&batching.name, format, batching.file.as_deref()));
        let flow = Flow {
            dealer: Mutex::new(dealer),
            batching,
            sections: sections.collect::<Result<_, _>>()?,
            work: &work,
            consume: Mutex::new(&mut consume),
            halt: &halt,
        };
        let ending = run.work_through(&flow, &halt);
        batching.spend_if(ending.is_err());
        lock(&flow.dealer).ensure_whole(&batching.name)?;
        ending?;
        Ok(flow.sections.iter().try_for_each(Section::end)?)
    }
}

type Work<'f, T, E, const N: usize> =
    dyn Fn(&Batch<'_>, &mut [Rows<'_>; N]) -> Result<T, E> + Sync + 'f;
type Consume<'f, T, E> = dyn FnMut(T) -> Result<(), E> + Send + 'f;

struct Flow<'f, 'r, 'w, T, E, const N: usize> {
    dealer: Mutex<Dealer<'f, 'r>>,
    batching: &'f Batching,
    sections: Vec<Section<'f, 'w>>,
    work: &'f Work<'f, T, E, N>,
    consume: Mutex<&'f mut Consume<'f, T, E>>,
    halt: &'f Cancel,
}

/// Passages, each with the index of its writer. A batch's last piece also has its result.
struct Piece<T>(Vec<(usize, Passage)>, Option<T>);

impl<T: Send, E: From<Error> + From<Cancelled> + Send, const N: usize> Stages
    for Flow<'_, '_, '_, T, E, N>
{
    type Desk = Desk;
    type Job = Chunk;
    type Piece = Piece<T>;
    type Chore = (usize, Chore);
    type Error = E;

    fn next_job(&self, desk: &mut Desk) -> Result<Option<Chunk>, E> {
        let chunk = self.batching.next_chunk(&mut lock(&self.dealer), desk);
        // To the streams below, the end of a wait for input looks like any other failure.
        self.halt.check()?;
        Ok(chunk?)
    }

    fn is_tiny(&self, chunk: &Chunk) -> bool {
        chunk.is_last || chunk.length <= TINY
    }

    fn work(&self, chunk: Chunk, desk: &mut Desk, shift: &Shift<'_, Self>) -> Result<(), E> {
        let Some(filled) = self.batching.fill(chunk, desk, shift)? else { return Ok(()) };
        let batch = self.batching.batch(&filled, desk, shift, self.halt);
        let emitters: [_; N] = std::array::from_fn(|writer| {
            move |passage| {
                shift.emit(Piece(vec![(writer, passage)], None))?;
                Ok(self.sections[writer].buffer())
            }
        });
        let mut rows = std::array::from_fn(|writer| {
            Rows::new(&self.sections[writer], &batch, &emitters[writer])
        });
        let result = (self.work)(&batch, &mut rows);
        let passages = rows.into_iter().map(Rows::finish).enumerate().collect();
        let (result, ending) = match result {
            Ok(result) => (Some(result), Ok(())),
            Err(error) => (None, Err(error)),
        };
        shift.leave(Piece(passages, result));
        ending?;
        Ok(self.batching.finish(filled)?)
    }

    fn place(
        &self,
        Piece(passages, result): Piece<T>,
        chores: &mut Vec<Self::Chore>,
    ) -> Result<ControlFlow<()>, E> {
        for (writer, passage) in passages {
            self.sections[writer].place(passage, |chore| chores.push((writer, chore)))?;
        }
        result.map_or(Ok(()), &mut **lock(&self.consume)).map(ControlFlow::Continue)
    }

    fn do_chore(&self, (writer, chore): Self::Chore) -> Result<(), E> {
        Ok(self.sections[writer].do_chore(chore)?)
    }
}

impl<S: Stages> Turns for Shift<'_, S> {
    fn take(&self, step: &mut dyn FnMut()) -> Result<(), Cancelled> {
        self.in_turn(step)
    }
}
