//! Turns op definition files (`.ops`) into static tables and typed views, and rule files (`.rules`) into patterns.
//! Crates call it from `build.rs`.
//!
//! `docs/development/op-definitions.md` and `docs/development/rules.md` describe the languages. This crate depends on nothing: the code that it
//! writes refers to `relit_rewrite`.

mod constraints;
mod declarations;
mod format;
mod model;
mod rules;
mod source;
mod tables;
mod views;

use std::path::Path;

/// Compiles each definition file for `relit_ir::include_ops!`, and each rule file for `relit_ir::include_rules!`.
/// A mistake in a file fails the build with its line.
pub fn generate(paths: &[&str]) {
    let mut dialects = rules::Dialects::of_repository();
    for path in paths.iter().map(Path::new) {
        let is_rules = path.extension().is_some_and(|extension| extension == "rules");
        let outcome = if is_rules { generate_set(path, &mut dialects) } else { generate_dialect(path, &mut dialects) };
        if let Err(message) = outcome {
            println!("cargo::error={message}");
        }
    }
}

fn generate_set(path: &Path, dialects: &mut rules::Dialects) -> Result<()> {
    write_rules(path, &rules::compile(&source::read(path)?, dialects)?.as_set());
    Ok(())
}

fn generate_dialect(path: &Path, dialects: &mut rules::Dialects) -> Result<()> {
    let (items, mut canonical) = (source::read(path)?, Vec::new());
    for item in items.iter().filter(|item| item.head.keyword == "rules" && !item.is_foreign) {
        let (file, module) =
            item.head.rest.split_once(" in ").ok_or_else(|| item.head.error("expected `rules \"FILE\" in MODULE`"))?;
        let file = item.head.beside(file);
        let compiled = rules::compile(&source::read(&file)?, dialects)?;
        write_rules(&file, &compiled.as_functions());
        canonical.extend(compiled.in_module(module));
    }
    write(&Path::new(path.file_name().expect("a file")).with_extension("rs"), &tables::compile(&items, &canonical)?);
    Ok(())
}

fn write_rules(source: &Path, code: &str) {
    write(&source.strip_prefix("src").unwrap_or(source).with_extension("rules.rs"), code);
}

fn write(name: &Path, code: &str) {
    let target = Path::new(&std::env::var("OUT_DIR").expect("called from a build script")).join(name);
    // An unchanged file keeps its time stamp, and so causes no rebuild.
    if !std::fs::read_to_string(&target).is_ok_and(|old| old == code) {
        let folder = target.parent().expect("a file is in a folder");
        std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&target, code)).expect("OUT_DIR is writable");
    }
}

/// A message with the file and line of the mistake.
type Result<T> = std::result::Result<T, String>;

#[cfg(test)]
mod tests {
    fn compile(text: &str) -> crate::Result<String> {
        crate::tables::compile(&crate::source::with_prelude("t.ops", text)?, &[])
    }

    #[test]
    fn a_family_serves_each_of_its_ops() {
        let code = compile("dialect t\nfamily Unary: Pure\n  in x: tensor<F32>\nop neg, abs: Unary\n").unwrap();
        assert!(code.contains("pub struct Neg") && code.contains("pub struct Abs"));
        assert_eq!(code.matches("\"tensor of 32-bit float values\"").count(), 1);
    }

    #[test]
    fn an_op_can_be_extended() {
        let code = compile("dialect t\nop a, b\n  in x: F32\nextend b\n  in y: F32\n").unwrap();
        assert_eq!((code.matches("pub fn x(").count(), code.matches("pub fn y(").count()), (2, 1));
    }

    #[test]
    fn one_test_keeps_each_of_its_wordings() {
        let code =
            compile("dialect t\ntype Real \"real\" = F32\nop a\n  in x: tensor<F32>; y: tensor<Real>\n").unwrap();
        assert!(code.contains("\"tensor of 32-bit float values\"") && code.contains("\"tensor of real values\""));
    }

    #[test]
    fn a_one_of_is_an_enum_of_which_an_op_may_allow_some_cases() {
        let code =
            compile("dialect t\nattr Mode = one_of(UP, DOWN)\nop a\n  in x, y*: Any\n  attr mode: Mode(UP)\n").unwrap();
        assert!(code.contains("define_enum!(Mode, MODE_ENUM, Up = 0, Down = 1, )") && code.contains("value is UP\""));
        assert!(code.contains("fn new(x: relit_ir::Value, y: impl AsRef<[relit_ir::Value]>)"));
        assert!(code.contains("fn mode(self, value: Mode)") && code.contains("fn set_mode("));
    }

    #[test]
    fn mistakes_name_their_line() {
        let error = |text| compile(text).unwrap_err();
        assert_eq!(error("dialect t\nop a\n  in x: F33\n"), "t.ops:3: unknown constraint `F33`");
        assert_eq!(error("dialect t\nop a: Missing\n"), "t.ops:2: unknown family `Missing`");
        assert_eq!(error("dialect t\nop a\n  in x: Any\n  syntax $x attr-dict\n"), "t.ops:4: nothing gives `x` a type");
    }
}
