//! Which part of a model file each op came from, so that a message can name it.

use std::fmt::Write;

use relit_ir::{Diagnostic, Ir, Location, Map, Name, Op};

/// A subgraph, or an operator or tensor in it, each by index and name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Origin {
    pub subgraph: (usize, Name),
    pub operator: Option<(usize, Name)>,
    /// A constant, or the first output of the operator.
    pub tensor: Option<(i64, Name)>,
}

/// What the reader made of a model's parts. Ops that passes make in their place are found by their locations.
pub struct Origins {
    file: Location,
    by_op: Map<Op, Origin>,
    /// `None` for a location that several parts have.
    by_location: Map<Location, Option<Origin>>,
}

impl Origins {
    pub(crate) fn new(file: Location) -> Origins {
        Origins { file, by_op: Map::new(), by_location: Map::new() }
    }

    pub(crate) fn add(&mut self, op: Op, origin: Origin, ir: &Ir) {
        self.by_op.insert(op, origin);
        self.by_location.entry(op.location(ir)).and_modify(|shared| *shared = None).or_insert(Some(origin));
    }

    fn at(&self, location: Location) -> Option<Origin> {
        *self.by_location.get(&location)?
    }

    /// That of the op, or else of its first user, or else of the op around it.
    fn near(&self, op: Op, ir: &Ir) -> Option<Origin> {
        let own = |op: Op| self.by_op.get(&op).copied().or_else(|| self.at(op.location(ir)));
        let around = std::iter::successors(op.parent(ir), |op| op.parent(ir));
        [op].into_iter().chain(op.users(ir).take(1)).chain(around).find_map(own)
    }

    /// Starts the message with the subgraph, operator and tensor that it is about, and puts it in the model's file.
    pub fn explain(&self, diagnostic: &mut Diagnostic, ir: &Ir) {
        let op = diagnostic.op.filter(|op| !op.is_erased(ir));
        let origin = op.and_then(|op| self.near(op, ir)).or_else(|| self.at(diagnostic.location));
        let in_file = |location: &mut Location| *location = location.file_position().map_or(self.file, |_| *location);
        in_file(&mut diagnostic.location);
        diagnostic.notes.iter_mut().for_each(|(location, _)| in_file(location));
        let Some(Origin { subgraph: (index, name), operator, tensor }) = origin else { return };
        let mut place = format!("in subgraph {index} ('{name}')");
        if let Some((index, kind)) = operator {
            let _ = write!(place, ", operator {index} ({kind})");
        }
        if let Some((index, name)) = tensor {
            let _ = write!(place, ", tensor {index} ('{name}')");
        }
        diagnostic.message = format!("{place}: {}", diagnostic.message);
    }
}
