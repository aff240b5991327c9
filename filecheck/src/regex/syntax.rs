//! The parser of POSIX extended regexes. It accepts what LLVM's does, and refuses the rest in the same words.

use super::{ByteSet, bracket};
use crate::cursor::Cursor;

/// The largest count in `{m,n}`.
const MAX_COUNT: u32 = 255;
const MAX_NESTING: usize = 200;
/// The most operations that a regex may need once its counts are multiplied out.
const MAX_SIZE: usize = 200_000;

pub(crate) const UNBOUNDED: u32 = u32::MAX;

const BAD_OPERAND: &str = "repetition-operator operand invalid";
const BAD_COUNT: &str = "invalid repetition count(s)";
const UNBALANCED_PARENTHESES: &str = "parentheses not balanced";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Assertion {
    LineStart,
    LineEnd,
    WordStart,
    WordEnd,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Byte(u8),
    Set(ByteSet),
    Assert(Assertion),
    /// Parentheses, numbered from 0 within their regex.
    Group(u32, Vec<Node>),
    Alternatives(Vec<Vec<Node>>),
    Repeat {
        operand: Box<Node>,
        min: u32,
        max: u32,
    },
    /// `\1` to `\9`. As in LLVM, the number counts the groups of the whole directive.
    BackReference(u32),
}

#[derive(Debug)]
pub(crate) struct Regex {
    pub nodes: Vec<Node>,
    pub groups: u32,
    pub has_back_reference: bool,
}

impl Regex {
    pub fn parse(text: &[u8], ignore_case: bool) -> Result<Regex, &'static str> {
        let cursor = Cursor::new(text, 0..text.len());
        let mut parser = Parser { cursor, ignore_case, groups: 0, open: Vec::new(), has_back_reference: false };
        let nodes = parser.alternatives()?;
        if size(&nodes) > MAX_SIZE {
            return Err("too large once its repetition counts are multiplied out");
        }
        Ok(Regex { nodes, groups: parser.groups, has_back_reference: parser.has_back_reference })
    }
}

/// All bytes that a match of `nodes` may hold.
pub(crate) fn alphabet(nodes: &[Node]) -> ByteSet {
    let sets = nodes.iter().map(|node| match node {
        Node::Byte(byte) => ByteSet::of([*byte]),
        Node::Set(set) => *set,
        Node::Group(_, nodes) => alphabet(nodes),
        Node::Alternatives(branches) => {
            branches.iter().map(|branch| alphabet(branch)).fold(ByteSet::default(), ByteSet::union)
        }
        Node::Repeat { operand, .. } => alphabet(std::slice::from_ref(operand)),
        Node::Assert(_) => ByteSet::default(),
        Node::BackReference(_) => ByteSet::NOT_NEWLINE,
    });
    sets.fold(ByteSet::default(), ByteSet::union)
}

fn size(nodes: &[Node]) -> usize {
    let sizes = nodes.iter().map(|node| match node {
        Node::Group(_, nodes) => size(nodes),
        Node::Alternatives(branches) => branches.iter().map(|branch| size(branch)).sum(),
        Node::Repeat { operand, .. } if matches!(**operand, Node::Byte(_) | Node::Set(_)) => 0,
        Node::Repeat { operand, min, max } => {
            size(std::slice::from_ref(operand)) * (if *max == UNBOUNDED { *min.max(&1) } else { *max }) as usize
        }
        _ => 0,
    });
    sizes.map(|size| size.min(MAX_SIZE) + 1).sum()
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    ignore_case: bool,
    groups: u32,
    /// The groups whose `)` is still to come.
    open: Vec<u32>,
    has_back_reference: bool,
}

impl Parser<'_> {
    fn alternatives(&mut self) -> Result<Vec<Node>, &'static str> {
        let first = self.branch()?;
        if !self.cursor.sees("|") {
            return Ok(first);
        }
        let mut branches = vec![first];
        while self.cursor.eat("|") {
            branches.push(self.branch()?);
        }
        Ok(vec![Node::Alternatives(branches)])
    }

    fn branch(&mut self) -> Result<Vec<Node>, &'static str> {
        let mut nodes = Vec::new();
        while let Some(byte) = self.cursor.peek().filter(|&byte| byte != b'|' && (byte != b')' || self.open.is_empty()))
        {
            let atom = self.atom(byte)?;
            nodes.extend(self.repeated(atom)?);
        }
        if nodes.is_empty() { Err("empty (sub)expression") } else { Ok(nodes) }
    }

    fn atom(&mut self, first: u8) -> Result<Node, &'static str> {
        if self.sees_repetition() {
            return Err(BAD_OPERAND);
        }
        self.cursor.bump();
        Ok(match first {
            b'(' => self.group()?,
            b')' => return Err(UNBALANCED_PARENTHESES),
            b'^' => Node::Assert(Assertion::LineStart),
            b'$' => Node::Assert(Assertion::LineEnd),
            b'.' => Node::Set(ByteSet::NOT_NEWLINE),
            b'[' if self.cursor.eat("[:<:]]") => Node::Assert(Assertion::WordStart),
            b'[' if self.cursor.eat("[:>:]]") => Node::Assert(Assertion::WordEnd),
            b'[' => Node::Set(bracket::parse(&mut self.cursor, self.ignore_case)?),
            b'\\' => match self.cursor.bump().ok_or("trailing backslash (\\)")? {
                digit @ b'1'..=b'9' => self.back_reference(u32::from(digit - b'0'))?,
                escaped => self.byte(escaped),
            },
            byte => self.byte(byte),
        })
    }

    /// Where case is ignored, programs run on input in lower case.
    fn byte(&self, byte: u8) -> Node {
        Node::Byte(if self.ignore_case { byte.to_ascii_lowercase() } else { byte })
    }

    fn group(&mut self) -> Result<Node, &'static str> {
        if self.cursor.is_empty() {
            return Err(UNBALANCED_PARENTHESES);
        }
        if self.open.len() == MAX_NESTING {
            return Err("parentheses nested too deeply");
        }
        let number = self.groups;
        self.groups += 1;
        self.open.push(number);
        let nodes = if self.cursor.sees(")") { Vec::new() } else { self.alternatives()? };
        self.open.pop();
        if self.cursor.eat(")") { Ok(Node::Group(number, nodes)) } else { Err(UNBALANCED_PARENTHESES) }
    }

    fn back_reference(&mut self, number: u32) -> Result<Node, &'static str> {
        if number > self.groups || self.open.contains(&(number - 1)) {
            return Err("invalid backreference number");
        }
        self.has_back_reference = true;
        Ok(Node::BackReference(number - 1))
    }

    fn sees_repetition(&self) -> bool {
        match self.cursor.peek() {
            Some(b'{') => self.cursor.peek_at(1).is_some_and(|byte| byte.is_ascii_digit()),
            next => matches!(next, Some(b'*' | b'+' | b'?')),
        }
    }

    /// Applies the repetition operator after `atom`, if there is one. `{0}` leaves nothing.
    fn repeated(&mut self, atom: Node) -> Result<Option<Node>, &'static str> {
        if !self.sees_repetition() {
            return Ok(Some(atom));
        }
        if matches!(atom, Node::Assert(Assertion::LineStart)) {
            return Err(BAD_OPERAND);
        }
        let (min, max) = match self.cursor.bump() {
            Some(b'*') => (0, UNBOUNDED),
            Some(b'+') => (1, UNBOUNDED),
            Some(b'?') => (0, 1),
            _ => self.counts()?,
        };
        if self.sees_repetition() {
            return Err(BAD_OPERAND);
        }
        Ok((max > 0).then(|| Node::Repeat { operand: Box::new(atom), min, max }))
    }

    fn counts(&mut self) -> Result<(u32, u32), &'static str> {
        let min = self.count()?;
        let max = match self.cursor.eat(",") {
            false => min,
            true if self.cursor.peek().is_some_and(|byte| byte.is_ascii_digit()) => self.count()?,
            true => UNBOUNDED,
        };
        if min <= max && self.cursor.eat("}") {
            return Ok((min, max));
        }
        Err(if min > max || self.cursor.rest().contains(&b'}') { BAD_COUNT } else { "braces not balanced" })
    }

    fn count(&mut self) -> Result<u32, &'static str> {
        self.cursor.number().filter(|&count| count <= MAX_COUNT).ok_or(BAD_COUNT)
    }
}
