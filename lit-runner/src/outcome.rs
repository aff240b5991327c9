//! What became of a test, and its form in JSON, in which workers, Python and shard reports all hand it over.

use std::sync::Mutex;

use serde_json::{Map, Value, json};

/// The exit code of a run in which tests failed.
pub const TESTS_FAILED: u8 = 1;
/// The exit code of a lit that could not do what was asked.
pub const TROUBLE: u8 = 2;

/// A result code. Python formats may add their own.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Code {
    pub name: &'static str,
    pub label: &'static str,
    pub is_failure: bool,
}

impl Code {
    pub const EXCLUDED: Code = Code { name: "EXCLUDED", label: "Excluded", is_failure: false };
    pub const SKIPPED: Code = Code { name: "SKIPPED", label: "Skipped", is_failure: false };
    pub const UNSUPPORTED: Code = Code { name: "UNSUPPORTED", label: "Unsupported", is_failure: false };
    pub const PASS: Code = Code { name: "PASS", label: "Passed", is_failure: false };
    pub const FLAKYPASS: Code = Code { name: "FLAKYPASS", label: "Passed With Retry", is_failure: false };
    pub const XFAIL: Code = Code { name: "XFAIL", label: "Expectedly Failed", is_failure: false };
    pub const UNRESOLVED: Code = Code { name: "UNRESOLVED", label: "Unresolved", is_failure: true };
    pub const TIMEOUT: Code = Code { name: "TIMEOUT", label: "Timed Out", is_failure: true };
    pub const FAIL: Code = Code { name: "FAIL", label: "Failed", is_failure: true };
    pub const XPASS: Code = Code { name: "XPASS", label: "Unexpectedly Passed", is_failure: true };

    /// In the order of the summary.
    pub const STANDARD: [Code; 10] = [
        Code::EXCLUDED,
        Code::SKIPPED,
        Code::UNSUPPORTED,
        Code::PASS,
        Code::FLAKYPASS,
        Code::XFAIL,
        Code::UNRESOLVED,
        Code::TIMEOUT,
        Code::FAIL,
        Code::XPASS,
    ];

    fn named(name: &str, label: &str, is_failure: bool) -> Code {
        static CUSTOM: Mutex<Vec<Code>> = Mutex::new(Vec::new());
        let mut custom = CUSTOM.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let known = Code::STANDARD.iter().chain(custom.iter()).find(|code| code.name == name).copied();
        known.unwrap_or_else(|| {
            *custom.push_mut(Code { name: name.to_owned().leak(), label: label.to_owned().leak(), is_failure })
        })
    }

    /// Whether the test ran and did what it should.
    pub fn is_success(self) -> bool {
        !self.is_failure && self.was_started() && self != Code::UNSUPPORTED
    }

    /// Whether it did so by passing.
    pub fn is_pass(self) -> bool {
        self.is_success() && self != Code::XFAIL
    }

    pub fn was_started(self) -> bool {
        self != Code::EXCLUDED && self != Code::SKIPPED
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub code: Code,
    pub output: String,
    /// Seconds since 1970.
    pub start: f64,
    pub elapsed: f64,
    pub worker: i32,
    /// Whether a baseline lists this failure.
    pub is_known_failure: bool,
    /// Whether a signal to lit ended the test while it ran.
    pub was_cut_off: bool,
    details: Option<Box<Details>>,
}

/// What most tests have none of.
#[derive(Clone, Default)]
pub struct Details {
    /// The output of each attempt before the last.
    pub failed_attempts: Vec<String>,
    pub allowed_attempts: u64,
    /// Under `--repeat`, how many runs failed, and of how many.
    pub failed_runs: Option<(u64, u64)>,
    /// For people: why the test failed, and how to see it again.
    pub explanation: String,
    pub diagnosis: Diagnosis,
    /// For people: the failing chunks of a split file.
    pub chunks: String,
    /// The lines of the test file to blame, each with a message.
    pub findings: Vec<(u64, String)>,
    pub metrics: Map<String, Value>,
    /// The results within this one: a benchmark's parts, or the cases of a batch.
    pub parts: Vec<(String, Outcome)>,
    /// Whether the parts are tests in their own right, and stand in for this one.
    pub is_batch: bool,
    pub mutants: Option<Mutants>,
}

/// Why a test failed, in the parts that summaries and pages show. Any may be empty.
#[derive(Clone, Default, PartialEq)]
pub struct Diagnosis {
    /// One line.
    pub reason: String,
    /// With the colours of a terminal.
    pub text: String,
    /// For bash: shows the failure again.
    pub command: String,
}

/// What `--mutate` found out about a test.
#[derive(Clone, Default)]
pub struct Mutants {
    pub caught: usize,
    pub tried: usize,
    /// For people: the survivors, or why nothing was tried.
    pub report: String,
}

impl Outcome {
    pub fn new(code: Code, output: impl Into<String>) -> Self {
        Outcome {
            code,
            output: output.into(),
            start: 0.0,
            elapsed: 0.0,
            worker: 0,
            is_known_failure: false,
            was_cut_off: false,
            details: None,
        }
    }

    pub fn details(&self) -> &Details {
        static NONE: std::sync::LazyLock<Details> = std::sync::LazyLock::new(Details::default);
        self.details.as_deref().unwrap_or(&NONE)
    }

    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    /// Frees the bulky parts, once nothing more will show them.
    pub fn discard_text(&mut self) {
        // The summary gives the reasons for skipping.
        if self.code != Code::UNSUPPORTED {
            self.output = String::new();
        }
        let taken = self.details.take_if(|details| !details.is_batch && details.mutants.is_none());
        if let Some(details) = taken.filter(|_| self.code.is_failure) {
            self.details_mut().diagnosis.reason = details.diagnosis.reason;
        }
    }

    /// Whether the test had its turn to the end, even if it then skipped itself or `--exclude-xfail` left it out.
    pub fn is_settled(&self) -> bool {
        (self.code.was_started() || self.start > 0.0) && !self.was_cut_off
    }

    /// Whether this makes the run fail.
    pub fn is_new_failure(&self) -> bool {
        self.code.is_failure && !self.is_known_failure
    }

    /// The fields of LLVM's JSON report, and ours where they have something to say.
    pub fn to_json(&self) -> Value {
        let details = self.details();
        let mut json = json!({ "code": self.code.name, "elapsed": self.elapsed, "output": self.output });
        if !Code::STANDARD.contains(&self.code) {
            (json["label"], json["is_failure"]) = (self.code.label.into(), self.code.is_failure.into());
        }
        if !details.metrics.is_empty() {
            json["metrics"] = details.metrics.clone().into();
        }
        if !details.failed_attempts.is_empty() {
            json["failed_attempts"] = details.failed_attempts.clone().into();
            json["allowed_attempts"] = details.allowed_attempts.into();
        }
        if let Some(Mutants { caught, tried, report }) = &details.mutants {
            json["mutants"] = json!({ "caught": caught, "tried": tried, "report": report });
        }
        if details.diagnosis != Diagnosis::default() {
            let Diagnosis { reason, text, command } = &details.diagnosis;
            json["diagnosis"] = json!({ "reason": reason, "text": text, "command": command });
        }
        if self.is_known_failure {
            json["known_failure"] = true.into();
        }
        json
    }

    /// Everything, for another process of this run.
    pub fn to_message(&self) -> Value {
        let mut json = self.to_json();
        if let Some(details) = &self.details {
            json["explanation"] = details.explanation.as_str().into();
            json["chunks"] = details.chunks.as_str().into();
            json["findings"] = json!(details.findings);
            json["parts"] = details.parts.iter().map(|(name, part)| json!([name, part.to_message()])).collect();
            json["is_batch"] = details.is_batch.into();
        }
        json
    }

    /// Reads either form.
    pub fn from_json(json: &Value) -> Option<Outcome> {
        let name = json["code"].as_str()?;
        let code =
            Code::named(name, json["label"].as_str().unwrap_or(name), json["is_failure"].as_bool().unwrap_or(true));
        let mut outcome = Outcome::new(code, text(&json["output"]));
        outcome.elapsed = json["elapsed"].as_f64().unwrap_or(0.0);
        if ["metrics", "failed_attempts", "parts", "mutants", "diagnosis"].iter().any(|key| json.get(key).is_some()) {
            let [reason, colored, command] = ["reason", "text", "command"].map(|key| text(&json["diagnosis"][key]));
            *outcome.details_mut() = Details {
                diagnosis: Diagnosis { reason, text: colored, command },
                failed_attempts: texts(&json["failed_attempts"]),
                failed_runs: None,
                allowed_attempts: json["allowed_attempts"].as_u64().unwrap_or(0),
                explanation: text(&json["explanation"]),
                chunks: text(&json["chunks"]),
                findings: items(&json["findings"])
                    .filter_map(|pair| Some((pair[0].as_u64()?, text(&pair[1]))))
                    .collect(),
                metrics: json["metrics"].as_object().cloned().unwrap_or_default(),
                parts: items(&json["parts"])
                    .map(|pair| Some((text(&pair[0]), Outcome::from_json(&pair[1])?)))
                    .collect::<Option<_>>()?,
                is_batch: json["is_batch"] == true,
                mutants: json.get("mutants").map(|mutants| {
                    let [caught, tried] = ["caught", "tried"].map(|key| mutants[key].as_u64().unwrap_or(0) as usize);
                    Mutants { caught, tried, report: text(&mutants["report"]) }
                }),
            };
        }
        Some(outcome)
    }
}

/// A JSON string, or nothing.
pub fn text(json: &Value) -> String {
    json.as_str().unwrap_or_default().to_owned()
}

/// The elements of a JSON array, or none.
pub fn items(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}

pub fn texts<C: FromIterator<String>>(json: &Value) -> C {
    items(json).map(text).collect()
}
