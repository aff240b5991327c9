//! Reads the text file that fills a lookup table now, and fills the table from constants instead.
//!
//! This is done for tables from each whole line to its number. A file on which TensorFlow would fail, as it has an empty
//! line or too few, is left for it to report.

use std::io;
use std::path::Path;

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_ir::AttrKind;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{InitializeTableFromTextFileV2 as Loader, LookupTableImportV2};
use relit_tensorflow_dialects::tf_type;

pub static PASS: Pass<Options> =
    pass!("tf-init-text-file-to-import", "Fill lookup tables from constants, not from text files", run);
pub static ON_SAMPLE: Pass = pass!(
    "tf-init-text-file-to-import-test",
    "Fill lookup tables from a built-in sample of a text file",
    run_on_sample
);
pub static ON_SAMPLE_ASSET: Pass = pass!(
    "tf-init-text-file-to-import-saved-model-test",
    "Fill lookup tables from a built-in sample of a SavedModel's asset",
    run_on_sample_asset
);

options! {
    pub struct Options {
        /// The SavedModel among whose assets the files are
        tf_saved_model_dir: String,
    }
}

const WHOLE_LINE: i64 = -2;
const LINE_NUMBER: i64 = -1;

/// The file that TensorFlow's two test passes provide, under the names that they give it.
const SAMPLE: &[u8] = b"apple\nbanana\ngrape";
const SAMPLE_NAME: &str = "%FILE_PLACEHOLDER";
const SAMPLE_ASSET_NAME: &str = "tokens.txt";

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    import_all(function, ir, |name| match (&*cx.tf_saved_model_dir, Path::new(name).file_name()) {
        ("", _) | (_, None) => cx.read_file(name.as_ref()),
        (folder, Some(file)) => cx.read_file(&Path::new(folder).join("assets").join(file)),
    })
}

fn run_on_sample(function: Func, ir: &mut Ir, cx: &PassContext) -> Verdict {
    import_all(function, ir, |name| if name == SAMPLE_NAME { Ok(SAMPLE.into()) } else { cx.read_file(name.as_ref()) })
}

fn run_on_sample_asset(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let is_sample = |name: &str| Path::new(name).ends_with(SAMPLE_ASSET_NAME);
    import_all(function, ir, |name| is_sample(name).then(|| SAMPLE.into()).ok_or(io::ErrorKind::NotFound.into()))
}

fn import_all(function: Func, ir: &mut Ir, read: impl Fn(&str) -> io::Result<Vec<u8>>) -> Verdict {
    for loader in function.walk::<Loader>(ir) {
        let name = match loader.filename(ir).constant(ir).map(Attr::kind) {
            Some(AttrKind::DenseStrings { strings, .. }) if strings.len() == 1 => Some(&*strings[0]),
            _ => None,
        };
        let numbers_lines = (loader.key_index(ir), loader.value_index(ir)) == (WHOLE_LINE, LINE_NUMBER);
        let Some(name) = name.filter(|_| numbers_lines) else { continue };
        let text = read(name).map_err(|error| {
            loader
                .error(ir, format!("failed to open vocabulary file ({name}): cannot open input file '{name}': {error}"))
        })?;
        import(loader, &text, ir);
    }
    // The constants gather at the top, and the names of the files go.
    NO_PATTERNS.apply_greedily(ir, function)
}

patterns! {
    static NO_PATTERNS = [];
}

fn import(loader: Loader, text: &[u8], ir: &mut Ir) -> Rewrite {
    let wanted = usize::try_from(loader.vocab_size(ir)).ok();
    let lines =
        text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n').take(wanted.unwrap_or(usize::MAX));
    // TensorFlow's reader of lines drops each carriage return.
    let keys: Vec<Vec<u8>> = lines.map(|line| line.iter().copied().filter(|&byte| byte != b'\r').collect()).collect();
    require(wanted.is_none_or(|wanted| wanted == keys.len()) && !keys.iter().any(Vec::is_empty))?;
    let (shape, offset) = ([keys.len() as i64], loader.offset(ir));
    let keys = Attr::dense_strings(Type::tensor(&shape, tf_type::string()), keys.iter().map(Name::new).collect());
    let numbers = Dense::from_i64s(Type::tensor(&shape, Type::i64()), offset..offset.checked_add(shape[0])?);
    ir.cursor_before(loader);
    let [keys, numbers] = [keys, numbers.attr()].map(|value| arith::Constant::of(value).value(ir));
    LookupTableImportV2::new(loader.table_handle(ir), keys, numbers).replace(loader, ir)
}
