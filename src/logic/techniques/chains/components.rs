//! The strongly connected components of a graph of marks, by Gabow's path-based method.

use crate::grid::{MARKS, Mark};

/// The number of a mark that lies in a finished component.
const DONE: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct Components {
    /// One more than each mark's place on the stack, or 0 until it is visited.
    numbers: Vec<u16>,
    stack: Vec<Mark>,
    /// The numbers at which the components on the stack may start.
    starts: Vec<u16>,
}

impl Components {
    /// Visits each component of several marks. Each mark leads to those that `next` gives.
    pub fn for_each<I: Iterator<Item = Mark>>(
        &mut self,
        marks: &[Mark],
        next: &impl Fn(Mark) -> I,
        visit: &mut impl FnMut(&[Mark]),
    ) {
        self.numbers.clear();
        self.numbers.resize(MARKS, 0);
        for &mark in marks {
            if self.numbers[mark.index()] == 0 {
                self.enter(mark, next, visit);
            }
        }
    }

    fn enter<I: Iterator<Item = Mark>>(
        &mut self,
        mark: Mark,
        next: &impl Fn(Mark) -> I,
        visit: &mut impl FnMut(&[Mark]),
    ) {
        let place = self.stack.len();
        self.stack.push(mark);
        self.numbers[mark.index()] = place as u16 + 1;
        self.starts.push(place as u16 + 1);
        for other in next(mark) {
            match self.numbers[other.index()] {
                0 => self.enter(other, next, visit),
                number => while self.starts.pop_if(|start| *start > number).is_some() {},
            }
        }
        if self.starts.pop_if(|start| usize::from(*start) == place + 1).is_some() {
            if self.stack.len() > place + 1 {
                visit(&self.stack[place..]);
            }
            self.stack.drain(place..).for_each(|mark| self.numbers[mark.index()] = DONE);
        }
    }
}
