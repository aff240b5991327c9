//! One directive's pattern, with its variables filled in, as operations for the machine.

use std::ops::Range;

use super::ByteSet;
use super::syntax::{Assertion, Node, Regex, UNBOUNDED};

/// Between `min` and `max` bytes of a set, as many as possible.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Run {
    pub set: ByteSet,
    pub min: u32,
    pub max: u32,
    /// The byte that must come next, if only one can.
    pub follower: Option<u8>,
    /// This choice's row in the table of visited states.
    pub row: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    /// A range of [`Program::literals`], never empty.
    Literal(Range<usize>),
    Run(Run),
    Assert(Assertion),
    /// Goes on at `first`, and at `second` once that is exhausted.
    Split {
        first: usize,
        second: usize,
        row: u32,
    },
    Jump(usize),
    /// Notes the position in a register. Group `n` starts at register `2n` and ends at `2n + 1`.
    Save {
        register: usize,
        referenced: bool,
    },
    /// Leaves a loop whose body matched nothing since the position in `register` was noted.
    LeaveIfEmpty {
        register: usize,
        exit: usize,
    },
    BackReference(usize),
}

/// Call [`Program::restart`], add the parts from left to right, then call [`Program::finish`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Program {
    pub(super) ops: Vec<Op>,
    pub(super) literals: Vec<u8>,
    /// The repetitions and alternations that take several operations, outermost only. All else is always executed.
    pub(super) compounds: Vec<Range<usize>>,
    /// For each outermost alternation that has a literal in each branch, a range of `alternative_literals`.
    required_alternatives: Vec<Range<usize>>,
    alternative_literals: Vec<Range<usize>>,
    /// For each operation up to the last back-reference, its table of visited states. What an operation leads to
    /// depends on the referenced groups before it, so each edge of one starts a table. Table 0 depends on none.
    pub(super) tables: Vec<usize>,
    pub(super) rows: u32,
    pub(super) registers: usize,
    pub spans_lines: bool,
    pub(super) has_back_reference: bool,
    ignore_case: bool,
    /// A literal may only grow if it stands here or later, as earlier ones are jumped past.
    last_label: usize,
}

impl Program {
    pub fn restart(&mut self, groups: u32, has_back_reference: bool, ignore_case: bool) {
        self.ops.clear();
        self.literals.clear();
        self.compounds.clear();
        self.required_alternatives.clear();
        self.alternative_literals.clear();
        self.tables.clear();
        (self.rows, self.last_label, self.spans_lines) = (0, 0, false);
        (self.registers, self.has_back_reference, self.ignore_case) =
            (2 * groups as usize, has_back_reference, ignore_case);
    }

    pub fn text(&mut self, text: &[u8]) {
        let start = self.literals.len();
        self.literals.extend_from_slice(text);
        if self.ignore_case {
            self.literals[start..].make_ascii_lowercase();
        }
        match self.ops[self.last_label..].last_mut() {
            Some(Op::Literal(range)) => range.end = self.literals.len(),
            _ if text.is_empty() => {}
            _ => self.ops.push(Op::Literal(start..self.literals.len())),
        }
    }

    pub fn assert(&mut self, assertion: Assertion) {
        self.ops.push(Op::Assert(assertion));
    }

    pub fn run(&mut self, set: ByteSet, min: u32, max: u32) {
        self.spans_lines |= set.contains(b'\n');
        let row = self.new_row();
        self.ops.push(Op::Run(Run { set, min, max, follower: None, row }));
    }

    pub fn open_group(&mut self, group: u32) {
        self.ops.push(Op::Save { register: 2 * group as usize, referenced: false });
    }

    pub fn close_group(&mut self, group: u32) {
        self.ops.push(Op::Save { register: 2 * group as usize + 1, referenced: false });
    }

    pub fn back_reference(&mut self, group: u32) {
        self.ops.push(Op::BackReference(group as usize));
    }

    /// Adds a regex whose own groups are numbered from `first_group`.
    pub fn regex(&mut self, regex: &Regex, first_group: u32) {
        self.sequence(&regex.nodes, first_group);
    }

    pub fn finish(&mut self) {
        self.spans_lines |= memchr::memchr(b'\n', &self.literals).is_some();
        let mut next_byte = None;
        for op in self.ops.iter_mut().rev() {
            match op {
                Op::Literal(range) => next_byte = Some(self.literals[range.start]),
                Op::Run(run) => run.follower = next_byte.take(),
                Op::Save { .. } | Op::Assert(_) => {}
                _ => next_byte = None,
            }
        }
        if self.has_back_reference {
            self.mark_referenced_groups();
        }
    }

    pub(super) fn table_of(&self, op: usize) -> usize {
        self.tables.get(op).copied().unwrap_or(0)
    }

    /// The compounds and the single operations between them, which every match passes through in this order.
    pub(super) fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        let (mut compounds, mut op) = (self.compounds.iter().peekable(), 0);
        std::iter::from_fn(move || {
            let part = compounds.next_if(|compound| compound.start == op).cloned().unwrap_or(op..op + 1);
            op = part.end;
            (op <= self.ops.len()).then_some(part)
        })
    }

    /// Whether the first greedy match is also the one that POSIX asks for.
    pub(super) fn is_flat(&self) -> bool {
        self.compounds.is_empty() && !self.has_back_reference
    }

    /// The literals from the operation `start` on that lie in no repetition or alternation that starts there or later.
    pub(super) fn required_literals(&self, start: usize) -> impl Iterator<Item = (usize, &Range<usize>)> {
        let mut compounds = self.compounds[self.compounds.partition_point(|it| it.start < start)..].iter().peekable();
        self.ops.iter().enumerate().skip(start).filter_map(move |(index, op)| {
            while compounds.next_if(|compound| compound.end <= index).is_some() {}
            match op {
                Op::Literal(range) if compounds.peek().is_none_or(|it| index < it.start) => Some((index, range)),
                _ => None,
            }
        })
    }

    /// Sets of literals, of each of which every match holds at least one.
    pub(super) fn required_alternatives(&self) -> impl Iterator<Item = &[Range<usize>]> {
        self.required_alternatives.iter().map(|set| &self.alternative_literals[set.clone()])
    }

    /// A program without back-references that matches wherever this one does, and in some other places.
    pub(super) fn relaxed(&self) -> Program {
        let mut relaxed = Program { tables: Vec::new(), ..self.clone() };
        for (index, op) in self.ops.iter().enumerate() {
            if let Op::BackReference(group) = op {
                let (set, row) = (relaxed.bytes_of_group(*group), relaxed.new_row());
                relaxed.ops[index] = Op::Run(Run { set, min: 0, max: UNBOUNDED, follower: None, row });
            }
        }
        relaxed.has_back_reference = false;
        relaxed
    }

    fn bytes_of_group(&self, group: usize) -> ByteSet {
        let saves = |op: &Op, wanted| matches!(op, Op::Save { register, .. } if *register == wanted);
        let edge = |register| self.ops.iter().position(|op| saves(op, register)).unwrap_or(0);
        self.alphabet(edge(2 * group)..edge(2 * group + 1))
    }

    /// All bytes that `ops` can consume, back-references aside.
    pub(super) fn alphabet(&self, ops: Range<usize>) -> ByteSet {
        self.ops[ops].iter().fold(ByteSet::default(), |set, op| match op {
            Op::Literal(range) => set.union(ByteSet::of(self.literals[range.clone()].iter().copied())),
            Op::Run(run) => set.union(run.set),
            _ => set,
        })
    }

    fn mark_referenced_groups(&mut self) {
        let mut is_referenced = vec![false; self.registers];
        for op in &self.ops {
            if let Op::BackReference(group) = op {
                is_referenced[2 * group..2 * group + 2].fill(true);
            }
        }
        let (mut table, mut needed) = (0, 0);
        for part in self.parts().collect::<Vec<_>>() {
            let mut starts_table = false;
            for op in &mut self.ops[part.clone()] {
                match op {
                    Op::Save { register, referenced } if is_referenced[*register] => {
                        (*referenced, starts_table) = (true, true);
                    }
                    Op::BackReference(_) => needed = part.end,
                    _ => {}
                }
            }
            table += usize::from(starts_table);
            self.tables.resize(part.end, table);
        }
        self.tables.truncate(needed);
    }

    fn new_row(&mut self) -> u32 {
        self.rows += 1;
        self.rows - 1
    }

    /// The index of the next operation, as the target of a jump.
    fn label(&mut self) -> usize {
        self.last_label = self.ops.len();
        self.last_label
    }

    /// Keeps a place for a jump whose target is not known yet.
    fn reserve(&mut self) -> usize {
        self.ops.push(Op::Jump(0));
        self.ops.len() - 1
    }

    fn sequence(&mut self, nodes: &[Node], first_group: u32) {
        nodes.iter().for_each(|node| self.node(node, first_group));
    }

    fn node(&mut self, node: &Node, first_group: u32) {
        match node {
            Node::Byte(byte) => self.text(&[*byte]),
            Node::Set(set) => self.run(*set, 1, 1),
            Node::Assert(assertion) => self.assert(*assertion),
            Node::BackReference(group) => self.back_reference(*group),
            Node::Group(group, nodes) if self.has_back_reference => {
                self.open_group(first_group + group);
                self.sequence(nodes, first_group);
                self.close_group(first_group + group);
            }
            Node::Group(_, nodes) => self.sequence(nodes, first_group),
            Node::Alternatives(branches) => self.alternatives(branches, first_group),
            Node::Repeat { operand, min, max } => match **operand {
                Node::Byte(byte) => self.run(ByteSet::of([byte]), *min, *max),
                Node::Set(set) => self.run(set, *min, *max),
                _ => self.repeat(operand, *min, *max, first_group),
            },
        }
    }

    fn compound(&mut self, build: impl FnOnce(&mut Program)) {
        let (start, outer, required) = (self.label(), self.compounds.len(), self.required_alternatives.len());
        build(self);
        self.required_alternatives.truncate(required);
        let end = self.label();
        self.compounds.truncate(outer);
        self.compounds.push(start..end);
    }

    /// Makes what `build` adds optional.
    fn skippable(&mut self, build: impl FnOnce(&mut Program)) {
        let split = self.reserve();
        build(self);
        self.ops[split] = Op::Split { first: split + 1, second: self.label(), row: self.new_row() };
    }

    fn alternatives(&mut self, branches: &[Vec<Node>], first_group: u32) {
        let Some((last, others)) = branches.split_last() else { return };
        let mut literals = Vec::new();
        let mut add_branch = |program: &mut Program, branch: &[Node]| {
            let start = program.label();
            program.sequence(branch, first_group);
            literals.extend(program.required_literals(start).map(|(_, text)| text.clone()).max_by_key(Range::len));
        };
        self.compound(|program| {
            let mut exits = Vec::new();
            for branch in others {
                program.skippable(|program| {
                    add_branch(program, branch);
                    exits.push(program.reserve());
                });
            }
            add_branch(program, last);
            let end = program.label();
            exits.into_iter().for_each(|exit| program.ops[exit] = Op::Jump(end));
        });
        if literals.len() == branches.len() {
            let start = self.alternative_literals.len();
            self.alternative_literals.extend(literals);
            self.required_alternatives.push(start..self.alternative_literals.len());
        }
    }

    /// Spells out counts in LLVM's order, which decides the sub-matches: `x{2,4}` is `x x? x? x`.
    fn repeat(&mut self, operand: &Node, min: u32, max: u32, first_group: u32) {
        if min == 0 {
            return self.compound(|program| program.skippable(|program| program.repeat(operand, 1, max, first_group)));
        }
        (1..min).for_each(|_| self.node(operand, first_group));
        if max == UNBOUNDED {
            return self.compound(|program| program.one_or_more(operand, first_group));
        }
        (min..max).for_each(|_| self.repeat(operand, 0, 1, first_group));
        self.node(operand, first_group);
    }

    fn one_or_more(&mut self, operand: &Node, first_group: u32) {
        let start = self.label();
        if self.has_back_reference {
            // Captures make the machine forget its visited states, which is what ends an empty loop otherwise.
            let register = self.registers;
            self.registers += 1;
            self.ops.push(Op::Save { register, referenced: false });
            self.node(operand, first_group);
            self.ops.push(Op::LeaveIfEmpty { register, exit: self.ops.len() + 2 });
        } else {
            self.node(operand, first_group);
        }
        let row = self.new_row();
        self.ops.push(Op::Split { first: start, second: self.ops.len() + 1, row });
    }
}
