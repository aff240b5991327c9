//! What Python may ask of us. `lit.TestRunner` is a thin layer over these, so scripts are parsed and run by one code.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{read_config, read_count, read_substitutions};
use crate::error::{OrCannot, PythonError};
use crate::execute::{self, Job, Unresolved};
use crate::names;
use crate::outcome::{items, text, texts};
use crate::runtime::Runtime;
use crate::script::{self, Announce, CommandLine, Origin, Script, Step, condition};
use crate::shell::{Dialect, Observe};

/// The error is raised in Python as a `ValueError`.
pub fn answer(name: &str, arguments: &Value, runtime: &Runtime, announce: Announce) -> Result<Value, String> {
    carry_out(name, arguments, runtime, announce).map_err(|error| error.to_string())
}

fn carry_out(name: &str, arguments: &Value, runtime: &Runtime, announce: Announce) -> Result<Value, Unresolved> {
    let string = |key: &str| arguments[key].as_str().unwrap_or_default();
    let path = |key: &str| PathBuf::from(&names::decode(string(key)));
    Ok(match name {
        "diagnostic" => {
            runtime.diagnostics.report(string("kind"), string("line"));
            Value::Null
        }
        "evaluate" => condition::evaluate(string("expression"), &texts(&arguments["features"]))?.into(),
        "find_directives" => {
            let source = std::fs::read(path("path")).or_cannot("read", path("path"))?;
            let keywords: Vec<&str> = items(&arguments["keywords"]).filter_map(Value::as_str).collect();
            let found = script::find_directives(&source, &keywords).into_iter();
            found
                .map(|(line, keyword, rest)| {
                    json!([line, keyword, String::from_utf8_lossy(rest).trim_end_matches('\r')])
                })
                .collect()
        }
        "parse" => {
            let directives = items(&arguments["directives"]).map(|it| {
                Ok((
                    it[0].as_u64().unwrap_or(0) as usize,
                    it[1].as_str().unwrap_or_default(),
                    it[2].as_str().unwrap_or_default(),
                ))
            });
            let Script { steps, xfails, requires, unsupported, allowed_retries } = Script::from_directives(directives)?;
            let steps: Vec<Value> = steps.iter().map(write_step).collect();
            json!({ "steps": steps, "xfails": xfails, "requires": requires, "unsupported": unsupported, "retries": allowed_retries })
        }
        "reason_to_skip" => {
            let script = Script {
                requires: texts(&arguments["requires"]),
                unsupported: texts(&arguments["unsupported"]),
                ..Script::default()
            };
            let config = read_config(&arguments["config"], runtime);
            json!(
                execute::reason_to_skip(&script, &config, arguments["is_excluded"] == true)?
                    .map(|outcome| outcome.to_json())
            )
        }
        "default_substitutions" => {
            let source = &path("source");
            let list = script::default_substitutions(source, source.parent().unwrap_or(source), &path("temp_base"));
            list.iter().map(|it| json!([it.pattern, it.replacement()])).collect()
        }
        "expand" => {
            let steps: Vec<Step> = items(&arguments["steps"]).map(read_step).collect();
            let (list, limit) =
                (read_substitutions(&arguments["substitutions"]), read_count(&arguments["recursion_limit"]));
            script::expand(&steps, list, &texts(&arguments["features"]), limit)?.iter().map(write_line).collect()
        }
        "run" | "run_with_retries" => {
            let job = Job {
                runtime,
                config: &read_config(&arguments["config"], runtime),
                dialect: if arguments["bash"] == true { Dialect::Bash } else { Dialect::Lit },
                name: string("name").into(),
                source: path("source"),
                cwd: path("cwd"),
                temp_base: path("temp_base"),
                lines: items(&arguments["lines"]).map(|line| read_line(&text(line))).collect(),
                is_partial: false,
            };
            execute::create_parent(&job.temp_base)?;
            if name == "run" {
                let run = job.run(Observe::Nothing, announce)?;
                json!([run.stdout, run.stderr, run.status])
            } else {
                job.run_with_retries(read_count(&arguments["retries"]).unwrap_or(0), Observe::Nothing, announce)
                    .0
                    .to_json()
            }
        }
        _ => return Err(PythonError::Raised(format!("lit does not know the request '{name}'")).into()),
    })
}

/// Python formats expect a command's label in front of it, as `%dbg(RUN: at line 1) command`.
pub(super) fn write_line(line: &CommandLine) -> Value {
    line.label().map_or(line.text.clone(), |label| format!("%dbg({label}) {}", line.text)).into()
}

fn read_line(line: &str) -> CommandLine {
    match line.strip_prefix("%dbg(").and_then(|rest| rest.split_once(')')) {
        Some((label, text)) => CommandLine { origin: Origin::Described(label.into()), text: text.into() },
        None => CommandLine::unlabelled(line),
    }
}

fn write_step(step: &Step) -> Value {
    match step {
        Step::Run(line) => write_line(line),
        Step::Define { line, redefines, body } => json!([line, redefines, body]),
    }
}

fn read_step(json: &Value) -> Step {
    match json.as_str() {
        Some(line) => Step::Run(read_line(line)),
        None => Step::Define {
            line: json[0].as_u64().unwrap_or(0) as usize,
            redefines: json[1] == true,
            body: text(&json[2]),
        },
    }
}
