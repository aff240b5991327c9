//! Lines up the directives of two versions of a test, label by label.

use relit_filecheck::Kind;
use relit_filecheck::written::Written;

use crate::update::CheckRun;
use crate::update::pairing::{Shape, predecessors};
use crate::update::pattern::Pattern;

/// The directives that one command reads in one version of the test.
pub struct Directives<'a> {
    text: &'a str,
    pub all: Vec<Written<'a>>,
}

impl<'a> Directives<'a> {
    pub fn new(text: &'a str, run: &'a CheckRun) -> Self {
        Directives { text, all: run.directives(text) }
    }

    pub fn pattern(&self, index: usize) -> Pattern<'a> {
        Pattern { text: &self.text[self.all[index].pattern.clone()], is_literal: self.all[index].is_literal }
    }

    pub fn name(&self, index: usize) -> &str {
        self.text[self.all[index].head.clone()].trim_end_matches(':')
    }

    pub fn same(&self, index: usize, other: &Directives, other_index: usize) -> bool {
        self.all[index].kind == other.all[other_index].kind
            && self.pattern(index).text == other.pattern(other_index).text
    }

    fn shapes(&self, indices: impl Iterator<Item = usize>) -> Vec<Shape> {
        indices.map(|index| Shape::new(self.all[index].kind, self.pattern(index))).collect()
    }

    fn labels(&self) -> Vec<usize> {
        (0..self.all.len()).filter(|&index| self.all[index].kind == Kind::Label).collect()
    }
}

/// For each old directive, the index of the new one that stands for it.
pub fn successors(old: &Directives, new: &Directives, is_generated: bool) -> Vec<Option<usize>> {
    let (old_labels, new_labels) = (old.labels(), new.labels());
    let labels = predecessors(&old.shapes(old_labels.iter().copied()), &new.shapes(new_labels.iter().copied()));
    let cuts = labels.iter().zip(new_labels).filter_map(|(from, to)| Some((old_labels[(*from)?], to)));
    let (mut found, mut done) = (Vec::new(), 0);
    for (old_end, new_end) in cuts.chain([(old.all.len(), new.all.len())]) {
        let (before, after) = (old.shapes(found.len()..old_end), new.shapes(done..new_end));
        let (mut own, mut inserted) = (vec![None; before.len()], Vec::new());
        for (to, from) in predecessors(&before, &after).into_iter().enumerate() {
            match from {
                Some(from) => own[from] = Some(done + to),
                None => inserted.push(to),
            }
        }
        // What seems to be deleted in one place and inserted in another has moved.
        for (shape, slot) in before.iter().zip(&mut own).filter(|(_, slot)| slot.is_none()) {
            let likeness =
                |at: usize| Some((at, shape.likeness(&after[inserted[at]]).filter(|&it| it > 0.5 || !is_generated)?));
            let best = (0..inserted.len()).filter_map(likeness).max_by(|a, b| a.1.total_cmp(&b.1));
            *slot = best.map(|(at, _)| done + inserted.remove(at));
        }
        found.extend(own);
        done = new_end;
    }
    found
}
