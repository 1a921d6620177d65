//! A run borrows, keeps order, can be stopped, and never takes the process with it.

use std::io::Read;
use std::ops::ControlFlow::{Break, Continue};
use std::panic;
use std::sync::{Barrier, Mutex};

use ninefold::io::{Batch, Error, ErrorKind, GridStyle, ReadOptions, Reader};
use ninefold::{Cancel, Cancelled, Candidates, Grid, Run, Solver};

use crate::support::*;

/// The same text, over and over.
struct Endless(Vec<u8>, usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let read = (&self.0[self.1..]).read(buffer)?;
        self.1 = (self.1 + read) % self.0.len();
        Ok(read)
    }
}

fn endless() -> Reader<'static> {
    let text = Endless(written(&PUZZLES[..1000], GridStyle::Line), 0);
    Reader::from_stream(text, "endless", &ReadOptions::new()).unwrap()
}

#[test]
fn results_come_in_order_until_enough_have() {
    for threads in [1, 2, 9] {
        let mut squares = Vec::new();
        let consume = |square| {
            squares.push(square);
            Ok::<_, Cancelled>(if squares.len() < 500 { Continue(()) } else { Break(()) })
        };
        Run::on_threads(threads).in_order(0_u64.., |number| number * number, consume).unwrap();
        assert!(squares.into_iter().eq((0..500).map(|number| number * number)));
    }
}

#[test]
fn turns_are_taken_in_order_even_if_some_batches_take_none() {
    let (text, seen) =
        (written(&PUZZLES, GridStyle::Line), [Mutex::new(Vec::new()), Mutex::new(Vec::new())]);
    let work = |batch: &Batch<'_>| {
        let Some(first) = batch.records().next().map(|record| record.index()) else {
            return Ok(());
        };
        for list in &seen[..[2, 2, 1, 0][first as usize % 4]] {
            batch.in_turn(|| list.lock().unwrap().push(first))?;
        }
        Ok::<_, Error>(())
    };
    // In short reads, so that there are many batches.
    let pieces = text
        .chunks(5000)
        .fold(Box::new(&[][..]) as Box<dyn Read + Send>, |all, piece| Box::new(all.chain(piece)));
    let mut reader = Reader::from_stream(pieces, "text", &ReadOptions::new()).unwrap();
    reader.read_with(&Run::on_threads(6), work, Ok).unwrap();
    for list in seen.map(|list| list.into_inner().unwrap()) {
        assert!(list.len() > 100 && list.is_sorted());
    }
}

#[test]
fn an_endless_run_can_be_cancelled() {
    for threads in [1, 4] {
        let (cancel, mut batches) = (Cancel::new(), 0);
        let run = Run::on_threads(threads).with_cancel(cancel.clone());
        let consume = |()| {
            batches += 1;
            if batches == 20 {
                cancel.cancel();
            }
            Ok::<_, Error>(())
        };
        assert_eq!(
            endless().read_with(&run, |_| Ok(()), consume).unwrap_err().kind(),
            ErrorKind::Cancelled
        );
    }
}

#[test]
fn a_reader_that_was_stopped_does_not_go_on_past_lost_records() {
    let (mut reader, run) = (endless(), Run::on_threads(4));
    assert!(
        reader
            .read_with(
                &run,
                |_| Ok(()),
                |()| Err(Box::<dyn std::error::Error + Send + Sync>::from("stop"))
            )
            .is_err()
    );
    assert_eq!(reader.next_batch().err().map(|error| error.kind()), Some(ErrorKind::Read));
    assert!(reader.read_with(&run, |_| Ok::<_, Error>(()), Ok).is_err());
}

#[cfg(unix)]
#[test]
fn a_run_that_waits_for_a_silent_pipe_can_be_cancelled() {
    use std::io::Write;

    let (pipe, mut open_end) = std::io::pipe().unwrap();
    open_end.write_all(&written(&PUZZLES[..3], GridStyle::Line)).unwrap();
    let file = std::os::fd::OwnedFd::from(pipe).into();
    let mut reader = Reader::from_file(file, "pipe", &ReadOptions::new()).unwrap();
    let cancel = Cancel::new();
    let run = Run::on_threads(1).with_cancel(cancel.clone());
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(200));
        cancel.cancel();
    });
    let ending = reader.read_with(&run, |_| Ok::<_, Error>(()), Ok);
    assert_eq!(ending.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_huge_count_reports_its_progress_and_can_be_cancelled() {
    for threads in [1, 3] {
        let (run, solver, cancel) = (Run::on_threads(threads), Solver::new(), Cancel::new());
        assert_eq!(run.count(&solver, &[PUZZLES[0], Grid::EMPTY], 300_000), Ok(vec![1, 300_000]));
        let run = run.with_cancel(cancel.clone()).with_progress(move |report| {
            assert!(report.to_string().ends_with(" solutions so far"));
            cancel.cancel();
        });
        let one_row = format!("{:.<81}", 123_456_789).parse().unwrap();
        assert!(run.count(&solver, &[one_row], u64::MAX).is_err());
    }
}

#[test]
fn threads_share_both_the_search_and_the_sum_of_a_count() {
    let thinned = |grid: &Grid| {
        let mut cells = *grid.cells();
        cells.iter_mut().filter(|cell| **cell != 0).skip(26).for_each(|cell| *cell = 0);
        Grid::from_cells(cells).unwrap()
    };
    let puzzles: Vec<_> = PUZZLES[..300].iter().map(thinned).collect();
    for limit in [2000, 10_000] {
        let expected = Solver::new().count_batch(&puzzles, limit);
        assert!(expected.contains(&limit) && expected.iter().any(|&count| count < limit));
        assert_eq!(Run::on_threads(3).count(&Solver::new(), &puzzles, limit), Ok(expected));
    }
}

#[test]
fn a_capped_search_that_would_not_end_can_be_cancelled() {
    let (solver, cancel) = (Solver::new().with_smax(Some(60)), Cancel::new());
    let run = Run::on_threads(2).with_cancel(cancel.clone());
    assert_eq!(run.solve(&solver, &PUZZLES[..20_000]), Ok(solver.solve_batch(&PUZZLES[..20_000])));
    std::thread::scope(|scope| {
        let solving = scope.spawn(|| run.solve(&solver, &[Grid::EMPTY]));
        let checking = scope.spawn(|| run.check(&solver.of(), &[Candidates::ALL]));
        std::thread::sleep(std::time::Duration::from_millis(100));
        cancel.cancel();
        assert!(solving.join().unwrap().is_err() && checking.join().unwrap().is_err());
    });
}

/// The sum of the numbers below `4^depth`, by a call within a call within a call.
fn nested_sum(run: &Run, depth: u32, first: u64) -> u64 {
    let Some(depth) = depth.checked_sub(1) else { return first };
    let mut sum = 0;
    let work = |nth: u64| nested_sum(run, depth, first + (nth << (2 * depth)));
    let add = |part| {
        sum += part;
        Ok::<_, Cancelled>(Continue(()))
    };
    run.in_order(0..4, work, add).unwrap();
    sum
}

#[test]
fn work_may_call_its_own_run_between_turns() {
    for threads in [1, 2, 5, 64] {
        let (run, text) = (Run::on_threads(threads), written(&PUZZLES, GridStyle::Line));
        let work = |batch: &Batch<'_>| {
            assert_eq!(nested_sum(&run, 4, 0), 255 * 256 / 2);
            batch.in_turn(|| Ok::<_, Error>(batch.len()))?
        };
        let mut records = 0;
        let mut reader = Reader::from_stream(&text[..], "text", &ReadOptions::new()).unwrap();
        let add = |more| {
            records += more;
            Ok(())
        };
        reader.read_with(&run, work, add).unwrap();
        assert_eq!(records, PUZZLES.len());
    }
}

#[test]
fn every_thread_gets_a_job() {
    for threads in [2, 7] {
        // Nobody passes unless all the threads are at work together.
        let (barrier, mut leaders) = (Barrier::new(threads), 0);
        let work = |_| barrier.wait().is_leader();
        let count = |is_leader| {
            leaders += usize::from(is_leader);
            Ok::<_, Cancelled>(Continue(()))
        };
        Run::on_threads(threads).in_order(0..threads, work, count).unwrap();
        assert_eq!(leaders, 1);
    }
}

#[test]
fn a_panic_in_the_work_reaches_the_caller() {
    let work = |batch: &Batch<'_>| {
        assert!(batch.records().all(|record| record.index() != 30_000), "on purpose");
        Ok::<_, Error>(batch.in_turn(|| ())?)
    };
    assert!(panic::catch_unwind(|| endless().read_with(&Run::on_threads(4), work, Ok)).is_err());
}
