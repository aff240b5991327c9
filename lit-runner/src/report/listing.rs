//! `--show-suites`, `--show-tests` and `--show-used-features`.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::discovery::Discovered;
use crate::error::{Error, Result};
use crate::execute::read_source;
use crate::names;
use crate::options::Options;
use crate::script::{Script, condition};

/// The listing that the options ask for in place of a run.
pub fn requested(found: &Discovered, options: &Options) -> Result<String> {
    let mut text = String::new();
    if options.listing.suites {
        text += "-- Test Suites --\n";
        for tests in found.tests.chunk_by(|a, b| Rc::ptr_eq(&a.suite, &b.suite)) {
            let (suite, config) = (&tests[0].suite, &tests[0].suite.config);
            let mut substitutions: Vec<String> =
                config.substitutions.iter().map(|it| format!("{} => {}", it.pattern, it.replacement())).collect();
            substitutions.sort();
            text += &format!("  {} - {} tests\n", suite.name, tests.len());
            text += &format!(
                "    Source Root: {}\n    Exec Root  : {}\n",
                suite.source_root.display(),
                suite.output_root.display()
            );
            text += &format!("    Available Features: {}\n", Vec::from_iter(config.features.iter().cloned()).join(" "));
            text += &format!("    Available Substitutions: {}\n", substitutions.join(&format!("\n{:29}", "")));
        }
    }
    if options.listing.tests {
        text += "-- Available Tests --\n";
        let mut tests: Vec<_> = found.tests.iter().collect();
        tests.sort_by(|a, b| a.suite.name.cmp(&b.suite.name).then_with(|| a.path.split('/').cmp(b.path.split('/'))));
        text.extend(tests.iter().map(|test| format!("  {}\n", test.name())));
    }
    if text.is_empty() && options.listing.used_features {
        let mut features = BTreeSet::new();
        for (source, test) in found.tests.iter().filter_map(|test| Some((read_source(test).ok()?, test))) {
            let script = Script::parse(&source).map_err(|error| Error::invalid(&test.source_path(), None, error))?;
            let conditions = script.requires.iter().chain(&script.unsupported).chain(&script.xfails);
            features.extend(conditions.flat_map(|it| condition::features_in(it)).map(String::from));
        }
        text = Vec::from_iter(features).join(" ") + "\n";
    }
    Ok(names::show(&text).into_owned())
}
