//! Pipelines, and their text: `builtin.module(inline, func.func(cse, canonicalize{top-down=false}))`.

use std::fmt;
use std::sync::Arc;

use relit_ir::OpKind;

use super::options::split_outside_brackets;
use super::{Pass, PassBody, PassDef, PassOptions, PassTable};

/// Real pipelines nest two or three deep.
const DEEPEST: usize = 64;
const MODULE: &str = "builtin.module";

/// Passes to run in order on one op.
#[derive(Clone)]
pub struct Pipeline {
    /// The name of the op that it runs on, or [`Pipeline::ANY`].
    pub anchor: String,
    pub stages: Vec<Stage>,
}

#[derive(Clone)]
pub enum Stage {
    Pass(&'static PassDef, Arc<dyn PassOptions>),
    /// Runs on each op directly inside the anchor that it fits.
    Nested(Pipeline),
}

impl Pipeline {
    pub const ANY: &str = "any";

    pub fn new(anchor: &str) -> Pipeline {
        Pipeline { anchor: anchor.to_owned(), stages: Vec::new() }
    }

    /// Parses `anchor(stages)`.
    pub fn parse(table: PassTable, text: &str) -> Result<Pipeline, String> {
        let wrapped = text.trim().strip_suffix(')').and_then(|text| text.split_once('('));
        let Some((anchor, stages)) = wrapped.filter(|(anchor, _)| !anchor.contains([',', '{'])) else {
            return Err(
                "expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'"
                    .into(),
            );
        };
        let mut pipeline = Pipeline::new(anchor.trim());
        pipeline.add_text(table, stages)?;
        Ok(pipeline)
    }

    /// Adds stages with commas between.
    pub fn add_text(&mut self, table: PassTable, text: &str) -> Result<(), String> {
        self.add_text_at(table, text, 0)
    }

    fn add_text_at(&mut self, table: PassTable, text: &str, depth: usize) -> Result<(), String> {
        if depth > DEEPEST {
            return Err(format!("the pipeline nests deeper than the limit of {DEEPEST} levels"));
        }
        for stage in split_outside_brackets(text, |next| next == ',') {
            let (name, rest) = stage.split_at(stage.find(['(', '{', ')']).unwrap_or(stage.len()));
            let name = name.trim();
            if let Some(inside) = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
                self.nest(name).add_text_at(table, inside, depth + 1)?;
                continue;
            }
            let options = match rest.strip_prefix('{') {
                Some(rest) => rest.strip_suffix('}').ok_or("missing closing '}' while processing pass options")?,
                None if rest.is_empty() => "",
                None => return Err("encountered unbalanced parentheses while parsing pipeline".into()),
            };
            let unknown =
                || format!("'{name}' does not refer to a registered pass or pass pipeline{}", table.suggestion(name));
            self.add_parsed(table.find(name).ok_or_else(unknown)?, options)?;
        }
        Ok(())
    }

    /// Adds a pass with its default options. One that runs on another kind of op is nested under that.
    pub fn add<O>(&mut self, pass: &'static Pass<O>) -> &mut Pipeline {
        self.push(pass, pass.default_options().into())
    }

    pub fn add_with<O: PassOptions>(&mut self, pass: &'static Pass<O>, options: O) -> &mut Pipeline {
        self.push(pass, Arc::new(options))
    }

    /// The stages that run on each `V` directly inside the anchor, to add to.
    pub fn on_each<V: OpKind>(&mut self) -> &mut Pipeline {
        if self.anchor == V::DEF.name { self } else { self.nest(V::DEF.name) }
    }

    /// Adds a pass with the text of its options.
    pub fn add_parsed(&mut self, pass: &'static PassDef, text: &str) -> Result<(), String> {
        let mut options = pass.default_options();
        options.parse(text).map_err(|problem| format!("{problem} (in '{}')", pass.name))?;
        self.push(pass, options.into());
        self.misplaced_module_pass().map_or(Ok(()), Err)
    }

    /// A pass on modules is never nested by itself, so in a pipeline on another op it is a mistake.
    fn misplaced_module_pass(&self) -> Option<String> {
        let here = Some(&self.anchor).filter(|&anchor| anchor != MODULE && anchor != Pipeline::ANY)?;
        self.stages.iter().find_map(|stage| match stage {
            Stage::Pass(PassDef { name, body: PassBody::Run { anchor: Some(anchor), .. }, .. }, _)
                if anchor.name == MODULE =>
            {
                Some(format!(
                    "Can't add pass '{name}' restricted to '{MODULE}' on a PassManager intended to run on '{here}'"
                ))
            }
            _ => None,
        })
    }

    fn push(&mut self, pass: &'static PassDef, options: Arc<dyn PassOptions>) -> &mut Pipeline {
        match pass.body {
            PassBody::Pipeline(expand) => expand(&*options, self),
            PassBody::Run { anchor: Some(anchor), .. }
                if ![&self.anchor, MODULE].contains(&anchor.name) && self.anchor != Pipeline::ANY =>
            {
                self.nest(anchor.name).stages.push(Stage::Pass(pass, options));
            }
            PassBody::Run { .. } => self.stages.push(Stage::Pass(pass, options)),
        }
        self
    }

    /// Each pass with a pipeline that runs just it. Running these in order does what this pipeline does.
    pub fn steps(&self) -> Vec<(&'static PassDef, Pipeline)> {
        let around = |stage| Pipeline { anchor: self.anchor.clone(), stages: vec![stage] };
        let steps = self.stages.iter().flat_map(|stage| match stage {
            Stage::Pass(pass, _) => vec![(*pass, around(stage.clone()))],
            Stage::Nested(nested) => {
                nested.steps().into_iter().map(|(pass, step)| (pass, around(Stage::Nested(step)))).collect()
            }
        });
        steps.collect()
    }

    /// The last stage as a pipeline on `anchor`. Neighbours merge, so each function goes through them in one visit.
    pub fn nest(&mut self, anchor: &str) -> &mut Pipeline {
        if !matches!(self.stages.last(), Some(Stage::Nested(last)) if last.anchor == anchor && anchor != Pipeline::ANY)
        {
            self.stages.push(Stage::Nested(Pipeline::new(anchor)));
        }
        match self.stages.last_mut() {
            Some(Stage::Nested(last)) => last,
            _ => unreachable!("the last stage was just made nested"),
        }
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stages = self.stages.iter().map(|stage| match stage {
            Stage::Pass(pass, options) => format!("{}{options}", pass.name),
            Stage::Nested(nested) => nested.to_string(),
        });
        write!(f, "{}({})", self.anchor, stages.collect::<Vec<_>>().join(","))
    }
}
