//! Cuts the output that a block of checks is about into the pieces that get one directive each.

use std::ops::Range;

use relit_filecheck::Kind;

use super::style::{LabelForm, Style};
use super::writer::Line;
use super::{Output, Subject, Table};
use crate::language::{Language, Role, leading_symbol};
use crate::update::pattern::Values;

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Always,
    /// If the old checks had a directive for it.
    AsBefore,
    /// As before, or if a checked line refers to it.
    IfReferenced,
}

pub struct Segment {
    /// The index of its line.
    pub index: usize,
    pub range: Range<usize>,
    /// `Plain` for any whole line.
    pub kind: Kind,
    pub need: Need,
    /// The pattern, where the text alone does not decide it.
    pub pattern: Option<String>,
    /// How far in its pattern stands. `None` right after the colon.
    pub indent: Option<usize>,
}

impl Output<'_> {
    pub fn segments(&self, subject: Subject, old: &[Line], style: &Style) -> Vec<Segment> {
        match subject {
            Subject::Function(name) => {
                let lines = self.function(name).unwrap_or(0..1);
                let attributes = self.attributes_above(lines.start, style);
                attributes
                    .into_iter()
                    .chain(self.header(name, lines.start, old, style))
                    .chain(self.body(lines, style))
                    .collect()
            }
            Subject::Table(table) => {
                let need = if style.checks_all_globals() { Need::Always } else { Need::IfReferenced };
                let need = if table == Table::Metadata || need == Need::Always { need } else { Need::AsBefore };
                let rows = (0..self.lines.len()).filter(|&index| Table::of(self.lines[index]) == Some(table));
                rows.map(|index| Segment { indent: None, ..self.whole_line(index, need) }).collect()
            }
        }
    }

    fn whole_line(&self, index: usize, need: Need) -> Segment {
        let line = self.lines[index];
        let mut range = self.language.code(line);
        let mut indent = self.raw_lines[index].len() - self.raw_lines[index].trim_start().len();
        if self.language == Language::Assembly {
            (range.end, indent) = (line.trim_end().len().max(range.start), if indent > 0 { 2 } else { 0 });
        }
        // The script for machine IR sets only instructions in.
        let indent = if self.language == Language::MachineIr { indent.checked_sub(3) } else { Some(indent) };
        Segment { index, range, kind: Kind::Plain, need, pattern: None, indent }
    }

    fn attributes_above(&self, header: usize, style: &Style) -> Option<Segment> {
        let index = header.checked_sub(1).filter(|&index| self.lines[index].starts_with("; Function Attrs:"))?;
        let need = if style.has_flag("--check-attributes") { Need::Always } else { Need::AsBefore };
        Some(Segment { range: 2..self.lines[index].len(), indent: None, ..self.whole_line(index, need) })
    }

    /// The label, and the SAMEs that capture the arguments.
    fn header(&self, name: &str, index: usize, old: &[Line], style: &Style) -> Vec<Segment> {
        let line = self.lines[index];
        let mut code = self.language.code(line);
        if style.has_flag("--scrub-attributes") && style.label_form == LabelForm::Name {
            code.end = without_attribute_group(&line[..code.end]);
        }
        if self.language == Language::Assembly && line.strip_prefix('_').is_some_and(|rest| rest.starts_with(name)) {
            code.start += 1;
        }
        let old_label = old.iter().find(|line| line.kind == Kind::Label);
        let form = old_label.and_then(|label| LabelForm::of(&label.pattern)).unwrap_or(style.label_form);
        let kept = old_label
            .and_then(|label| Some((label.as_pattern().find(line, &Values::new(), self.options)?.range, label)));
        let (range, pattern) = match kept {
            Some((range, label)) => (range, Some(label.pattern.clone())),
            None => self.new_label(line, code.clone(), form),
        };
        let mut start = range.end;
        let mut segments = vec![Segment { range, kind: Kind::Label, pattern, ..self.whole_line(index, Need::Always) }];
        let has_signature = match self.language {
            Language::LlvmIr => form != LabelForm::Name || old.iter().any(|line| line.kind == Kind::Same),
            language => language == Language::Mlir,
        };
        let tokens = self.language.tokens(line);
        let arguments = tokens.iter().filter(|it| it.role == Role::Definition && self.language == Language::Mlir);
        for end in arguments.skip(1).map(|it| it.range.start).chain([code.end]).filter(|_| has_signature) {
            let text = line.get(start..end).unwrap_or_default();
            if !text.trim().is_empty() {
                let range = end - text.trim_start().len()..start + text.trim_end().len();
                let indent = (self.language == Language::Mlir).then_some(4);
                segments.push(Segment { index, range, kind: Kind::Same, need: Need::Always, pattern: None, indent });
                start = end;
            }
        }
        segments
    }

    fn new_label(&self, line: &str, code: Range<usize>, form: LabelForm) -> (Range<usize>, Option<String>) {
        let Some(at) = line.find('@').filter(|_| matches!(self.language, Language::LlvmIr | Language::Mlir)) else {
            return (code, None);
        };
        let name_end = at + 1 + leading_symbol(&line[at + 1..]).len();
        let open = line[name_end..].find('(').map_or(code.end, |offset| name_end + offset);
        let has_captures = self.language.tokens(line).iter().any(|token| token.is_local() || token.role == Role::Alias);
        let end = if has_captures { code.end.min(open + 1) } else { code.end };
        match form {
            LabelForm::Name if self.language == Language::LlvmIr => (at..code.end.min(open + 1), None),
            LabelForm::AnyType => {
                let end = if has_captures { open } else { code.end };
                (code.start..end, Some(format!("define {{{{[^@]+}}}}{}", &line[at..end])))
            }
            _ => (code.start..end, None),
        }
    }

    fn body(&self, function: Range<usize>, style: &Style) -> Vec<Segment> {
        let lines = &self.lines[function.start + 1..function.end];
        // The scripts pass over what stands between a function's name and its first block.
        let preamble = match self.language {
            Language::Assembly => lines.iter().take_while(|line| line.trim_start().starts_with('.')).count(),
            Language::MachineIr => lines.iter().position(|line| line.starts_with("body:")).map_or(0, |at| at + 1),
            _ => 0,
        };
        let selected = style.filter(lines);
        let segment = |(offset, line): (usize, &&str)| {
            let is_closer = self.language == Language::LlvmIr && *line == "}";
            let is_needed = offset >= preamble && selected.contains(&offset) && !is_closer;
            let mut segment =
                self.whole_line(function.start + 1 + offset, if is_needed { Need::Always } else { Need::AsBefore });
            if style.has_flag("--scrub-attributes") {
                segment.range.end = without_attribute_group(&line[..segment.range.end]);
            }
            if segment.range.is_empty() {
                match self.language {
                    _ if !is_needed || !style.uses_next => return None,
                    Language::Assembly if line.is_empty() => segment.kind = Kind::Empty,
                    Language::MachineIr if *line == " " => (segment.range, segment.indent) = (0..1, None),
                    _ => return None,
                }
                segment.pattern = Some(if line.is_empty() { "" } else { "{{  $}}" }.into());
            }
            Some(segment)
        };
        lines.iter().enumerate().filter_map(segment).collect()
    }
}

/// The length of `code` without a last ` #3`.
fn without_attribute_group(code: &str) -> usize {
    code.rsplit_once(" #")
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map_or(code.len(), |(rest, _)| rest.len())
}
