//! Which puzzles of a stream have been seen before.

use std::sync::Mutex;

use super::grid_map::{GridMap, Key, NoRoom};
use super::kind::Givens;
use crate::io::Batch;
use crate::run::lock;
use crate::{Cancelled, ClassBy, Reason, Run, Solver};

/// The classes that have been seen.
pub struct Seen {
    solver: Solver,
    by: Option<ClassBy>,
    /// Batches go through these in order, one behind the other, so all can be busy at once.
    shards: [Mutex<GridMap<()>>; 16],
}

impl Seen {
    /// Without `by`, only equal grids are alike.
    pub fn new(solver: Solver, by: Option<ClassBy>) -> Self {
        Self { solver: solver.with_rules_only(true), by, shards: Default::default() }
    }

    /// Remembers each of a batch's grids, and says whether it was new, or why it breaks the rules.
    pub fn insert<E: From<NoRoom> + From<Cancelled>>(
        &self,
        batch: &Batch<'_>,
    ) -> Result<Vec<Result<bool, Reason>>, E> {
        let keys = if batch.sized().is_empty() {
            self.keys(batch.grids())
        } else {
            self.keys(batch.sized())
        }?;
        let mut are_new: Vec<_> =
            keys.iter().map(|key| key.as_ref().map(|_| true).map_err(|&it| it)).collect();
        let mut by_shard = Vec::from_iter(self.shards.iter().map(|_| Vec::new()));
        for (index, key) in keys.into_iter().enumerate() {
            let Ok(key) = key else { continue };
            by_shard[key.shard(self.shards.len())].push((index, key));
        }
        for (shard, keys) in self.shards.iter().zip(by_shard) {
            batch.in_turn(|| {
                let mut seen = lock(shard);
                keys.into_iter().try_for_each(|(index, key)| {
                    seen.insert(key, ()).map(|earlier| are_new[index] = Ok(earlier.is_none()))
                })
            })??;
        }
        Ok(are_new)
    }

    fn keys<G: Givens>(&self, grids: &[G]) -> Result<Vec<Result<Key, Reason>>, Cancelled> {
        if let Some(by) = self.by {
            let classes = G::classes(&self.solver, grids, by).into_iter();
            return Ok(classes.map(|class| Ok(Key::new(class?.any()))).collect());
        }
        let verdicts = grids.iter().zip(G::check(&Run::on_threads(1), &self.solver, grids)?);
        Ok(verdicts
            .map(|(grid, it)| it.reason().map_or_else(|| Ok(Key::new(grid.any())), Err))
            .collect())
    }
}
