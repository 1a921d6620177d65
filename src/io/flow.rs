//! From a reader through the caller's work to writers, on many threads and in order.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::batch::{Batch, Turns};
use super::error::Error;
use super::input::{Batching, Dealer, Job, Reader, Scratch};
use super::output::{DeferredWrite, EncodedRows, Rows, Section, Writer};
use super::render::Row;
use crate::cancel::{Cancel, Cancelled};
use crate::run::{JobHandle, Run, Stages, lock};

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
        self.write_among(run, writers, |batch, rows| {
            work(batch, rows.try_into().expect("each writer has its rows"))
        })
    }

    /// The same for a number of writers that is known only at run time.
    ///
    /// # Errors
    ///
    /// As for [`Reader::map_into`].
    pub fn write_among<'w, 'a: 'w, E: From<Error> + From<Cancelled> + Send>(
        &mut self,
        run: &Run,
        writers: impl IntoIterator<Item = &'w mut Writer<'a>>,
        work: impl Fn(&Batch<'_>, &mut [Rows<'_>]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        self.flow(run, writers.into_iter().collect(), work, Ok)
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
        self.flow(run, Vec::new(), |batch, _| work(batch), consume)
    }

    fn flow<T: Send, E: From<Error> + From<Cancelled> + Send>(
        &mut self,
        run: &Run,
        writers: Vec<&mut Writer<'_>>,
        work: impl Fn(&Batch<'_>, &mut [Rows<'_>]) -> Result<T, E> + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let halt = run.new_halt();
        let (mut dealer, batching, format) = self.attend(&run.clone().with_cancel(halt.clone()))?;
        if writers.iter().any(|writer| writer.keeps_records()) {
            dealer.keep_all_fields(&batching.name)?;
        }
        let (name, file) = (&batching.name, batching.file.as_deref());
        let begin = |writer| Writer::begin(writer, name, format, dealer.table(), file);
        let sections = writers.into_iter().map(begin).collect::<Result<_, _>>()?;
        let flow = Flow {
            dealer: Mutex::new(dealer),
            batching,
            sections,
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

type Work<'f, T, E> = dyn Fn(&Batch<'_>, &mut [Rows<'_>]) -> Result<T, E> + Sync + 'f;
type Consume<'f, T, E> = dyn FnMut(T) -> Result<(), E> + Send + 'f;

struct Flow<'f, 'r, 'w, T, E> {
    dealer: Mutex<Dealer<'f, 'r>>,
    batching: &'f Batching,
    sections: Vec<Section<'f, 'w>>,
    work: &'f Work<'f, T, E>,
    consume: Mutex<&'f mut Consume<'f, T, E>>,
    halt: &'f Cancel,
}

/// Rows, each with the index of its writer. A batch's last piece also has its result.
struct Piece<T>(Vec<(usize, EncodedRows)>, Option<T>);

impl<T: Send, E: From<Error> + From<Cancelled> + Send> Stages for Flow<'_, '_, '_, T, E> {
    type Scratch = Scratch;
    type Job = Job;
    type Piece = Piece<T>;
    type DeferredWrite = (usize, DeferredWrite);
    type Error = E;

    fn next_job(&self, scratch: &mut Scratch) -> Result<Option<Job>, E> {
        let job = self.batching.next_job(&mut lock(&self.dealer), scratch);
        // To the streams below, the end of a wait for input looks like any other failure.
        self.halt.check()?;
        Ok(job?)
    }

    fn is_tiny(&self, job: &Job) -> bool {
        job.is_tiny()
    }

    fn work(
        &self,
        job: Job,
        scratch: &mut Scratch,
        handle: &JobHandle<'_, '_, Self>,
    ) -> Result<(), E> {
        let Some(filled) = self.batching.fill(job, scratch, handle)? else { return Ok(()) };
        let batch = self.batching.batch(&filled, scratch, handle, self.halt);
        let emit = |writer: usize, encoded| handle.emit(Piece(vec![(writer, encoded)], None));
        let sections = self.sections.iter().enumerate();
        let mut rows: Vec<_> =
            sections.map(|(writer, section)| Rows::new(section, writer, &batch, &emit)).collect();
        let result = (self.work)(&batch, &mut rows);
        let all_encoded = rows.into_iter().map(Rows::finish).enumerate().collect();
        let (result, ending) = match result {
            Ok(result) => (Some(result), Ok(())),
            Err(error) => (None, Err(error)),
        };
        handle.leave(Piece(all_encoded, result));
        ending?;
        Ok(self.batching.finish(filled)?)
    }

    fn place(
        &self,
        Piece(all_encoded, result): Piece<T>,
        writes: &mut Vec<Self::DeferredWrite>,
    ) -> Result<ControlFlow<()>, E> {
        for (writer, encoded) in all_encoded {
            self.sections[writer].place(encoded, |write| writes.push((writer, write)))?;
        }
        result.map_or(Ok(()), &mut **lock(&self.consume)).map(ControlFlow::Continue)
    }

    fn write(&self, (writer, write): Self::DeferredWrite) -> Result<(), E> {
        Ok(self.sections[writer].write_deferred(write)?)
    }
}

impl<S: Stages> Turns for JobHandle<'_, '_, S> {
    fn take(&self, step: &mut dyn FnMut()) -> Result<(), Cancelled> {
        self.in_turn(step)
    }
}
