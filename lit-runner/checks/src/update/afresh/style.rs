//! How the script that generated a file wrote its checks, learnt from its flags and from the checks themselves.

use std::collections::HashSet;

use relit_filecheck::written::{Part, Written};
use relit_filecheck::{Kind, Options};

use crate::update::noise::Scrub;
use crate::update::pattern::{Compiled, Pattern, Values};

/// How a function of LLVM IR is named in its label.
#[derive(Clone, Copy, PartialEq)]
pub enum LabelForm {
    /// `@f(`
    Name,
    /// `define {{[^@]+}}@f`
    AnyType,
    /// `define i32 @f(`
    Whole,
}

impl LabelForm {
    const ALL: [LabelForm; 3] = [LabelForm::Name, LabelForm::AnyType, LabelForm::Whole];

    pub fn of(label: &str) -> Option<LabelForm> {
        match label.strip_prefix("define") {
            Some(rest) if rest.trim_start().starts_with("{{") => Some(LabelForm::AnyType),
            Some(_) => Some(LabelForm::Whole),
            None => label.starts_with('@').then_some(LabelForm::Name),
        }
    }
}

pub struct Style {
    /// The script's flags, as the first line repeats them.
    flags: Vec<String>,
    /// Each filter among them, with its flag.
    filters: Vec<(String, Compiled)>,
    pub label_form: LabelForm,
    /// Whether a line that follows another gets a NEXT.
    pub uses_next: bool,
    /// Whether a block's name is captured where it starts.
    pub captures_labels: bool,
    /// What follows the colon in the capture of an MLIR value.
    pub value_regex: String,
    /// Whether a bracket in front of a value is written as a regex.
    pub escapes_brackets: bool,
    pub scrubs: Vec<Scrub>,
}

impl Style {
    pub fn new(marker: &str, text: &str, directives: &[Written]) -> Style {
        let flags = marker.split_once("UTC_ARGS:").and_then(|(_, flags)| shlex::split(flags)).unwrap_or_default();
        let flags: Vec<String> = flags
            .iter()
            .flat_map(|flag| flag.splitn(if flag.starts_with("--") { 2 } else { 1 }, '='))
            .map(String::from)
            .collect();
        let version = flags.windows(2).find(|pair| pair[0] == "--version").and_then(|pair| pair[1].parse().ok());
        let filters: Vec<_> = flags
            .windows(2)
            .filter(|pair| pair[0].starts_with("--filter"))
            .filter_map(|pair| {
                let options = Options { perl_escapes: true, ..Options::default() };
                Some((
                    pair[0].clone(),
                    Pattern::new(&format!("{{{{({})}}}}", pair[1])).compile(&Values::new(), &options)?,
                ))
            })
            .collect();

        let patterns = || directives.iter().map(|directive| &text[directive.pattern.clone()]);
        let has = |trace: &str| patterns().any(|pattern| pattern.contains(trace));
        let labels = directives.iter().filter(|it| it.kind == Kind::Label);
        let forms = Vec::from_iter(labels.filter_map(|it| LabelForm::of(&text[it.pattern.clone()])));
        let share = |form: &LabelForm| forms.iter().filter(|other| *other == form).count();
        let label = LabelForm::ALL.into_iter().max_by_key(share).filter(|_| !forms.is_empty());
        let is_mlir = marker.contains("generate-test-checks");
        // A scrub that the file follows only in places is not followed: that errs on the strict side.
        let is_followed = |scrub: &Scrub| {
            has(scrub.trace()) && patterns().all(|pattern| scrub.holes(&Pattern::new(pattern).outline()).is_empty())
        };
        let body_lines = directives.iter().filter(|it| it.kind != Kind::Same);
        let value_regex = body_lines.map(|it| &text[it.pattern.clone()]).find_map(|pattern| {
            let (_, range) = Pattern::new(pattern)
                .parts()
                .into_iter()
                .find(|(part, range)| matches!(part, Part::Definition(_)) && pattern[..range.start].ends_with('%'))?;
            Some(pattern[range.start..range.end - 2].split_once(':')?.1)
        });
        Style {
            label_form: label.unwrap_or(if version >= Some(2u32) { LabelForm::Whole } else { LabelForm::Name }),
            uses_next: directives.iter().any(|it| it.kind == Kind::Next) || (!is_mlir && filters.is_empty()),
            captures_labels: version >= Some(5) || has("label %[[") || has("^[[") || has("^bb[["),
            value_regex: value_regex.unwrap_or(".*").into(),
            escapes_brackets: has(r"{{\[}}%[["),
            scrubs: Scrub::ALL.into_iter().filter(is_followed).collect(),
            flags,
            filters,
        }
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|other| other == flag)
    }

    /// Whether all variables, attributes and metadata are checked, and not just those that the checks lead to.
    pub fn checks_all_globals(&self) -> bool {
        let level = self.flags.iter().skip_while(|flag| *flag != "--check-globals").nth(1);
        self.has_flag("--check-globals") && level.is_none_or(|level| level != "smart" && level != "none")
    }

    /// The indices of those of `lines` that the filters leave.
    pub fn filter(&self, lines: &[&str]) -> HashSet<usize> {
        let mut kept = HashSet::new();
        let selects = self.filters.iter().any(|(flag, _)| flag == "--filter");
        for (index, line) in lines.iter().enumerate() {
            let first =
                self.filters.iter().find(|(_, regex)| regex.find(line).is_some()).map(|(flag, _)| flag.as_str());
            kept.extend((first.map_or(!selects, |flag| flag != "--filter-out")).then_some(index));
            if first == Some("--filter-out-after") {
                break;
            }
        }
        kept
    }
}
