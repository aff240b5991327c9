//! Which release of StableHLO has which ops and types, and the rewriting of a program for one release.

use std::fmt;
use std::str::FromStr;

use relit_ir::def::{Arity, ParamDef};
use relit_ir::{Attr, Diagnostic, Ir, Map, NamedAttr, Op, OpDef, Type, Verdict, require};

use super::legalize::illegal;
use super::spelled_out::{implied, is_implied};
use super::values::{unversioned, unversioned_type, versioned, visit_parts};
use super::{ApiVersion, CustomCallV1, DIALECT, DICT_V1_ATTR};

/// A release of StableHLO: major, minor and patch number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u32, pub u32, pub u32);

impl Version {
    pub const OLDEST: Version = Version(0, 9, 0);
    pub const CURRENT: Version = Version(1, 17, 0);

    /// The release that a user asks for: `current`, or one that a program can be written for.
    pub fn target(text: &str) -> Result<Version, String> {
        const FORM: &str = "Target version must be of the form `#.#.#`.";
        let (oldest, current) = (Version::OLDEST, Version::CURRENT);
        match text.parse() {
            _ if text == "current" => Ok(current),
            _ if text.is_empty() => Err(format!("No target version specified.\n{FORM}")),
            Err(()) => Err(format!("Invalid target version argument '{text}'\n{FORM}")),
            Ok(version) if version < oldest => {
                Err(format!("target version {version} is less than minimum supported {oldest}"))
            }
            Ok(version @ Version(major, minor, _)) if Version(major, minor, 0) > current => {
                Err(format!("target version {version} is greater than current version {current}"))
            }
            Ok(version) => Ok(version),
        }
    }
}

impl FromStr for Version {
    type Err = ();

    fn from_str(text: &str) -> Result<Version, ()> {
        match text.split('.').map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(major), Ok(minor), Ok(patch)] => Ok(Version(major, minor, patch)),
            _ => Err(()),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0, self.1, self.2)
    }
}

/// The release that brought an op, a type or an attribute.
fn introduced(mnemonic: &str) -> Version {
    let (major, minor) = match mnemonic {
        "f8E4M3FNUZ_v1" | "f8E5M2FNUZ_v1" => (0, 10),
        "f8E4M3B11FNUZ_v1" => (0, 11),
        "collective_broadcast_v1" => (0, 16),
        "quant_per_axis_v1" => (0, 18),
        "composite_v1" => (0, 19),
        "dynamic_conv_v2" => (0, 20),
        "dynamic_gather_v2" | "gather_v2" | "scatter_v2" => (1, 1),
        "i2_v1" | "ui2_v1" => (1, 2),
        "tan_v1" => (1, 4),
        "all_gather_v2" | "all_reduce_v2" | "all_to_all_v2" => (1, 5),
        "dot_general_v2" | "none_v1" | "tf31_v1" => (1, 6),
        "f8E3M4_v1" | "f8E4M3_v1" => (1, 7),
        "f4E2M1FN_v1" | "f6E2M3FN_v1" | "f6E3M2FN_v1" | "f8E8M0FNU_v1" => (1, 8),
        "exponential_v2" | "result_accuracy_v1" => (1, 9),
        "cbrt_v2"
        | "cosine_v2"
        | "exponential_minus_one_v2"
        | "log_v2"
        | "log_plus_one_v2"
        | "logistic_v2"
        | "rsqrt_v2"
        | "sine_v2"
        | "sqrt_v2"
        | "tan_v2"
        | "tanh_v2" => (1, 10),
        "recv_v2" | "send_v2" => (1, 12),
        "buffer_v1" => (1, 13),
        "composite_v2" => (1, 14),
        "async_done_v1" | "async_start_v1" | "future_v1" => (1, 15),
        "axis_ref_v1" | "mesh_v1" | "mesh_axis_v1" | "replica_group_mesh_axes_v1" | "sub_axis_info_v1" => (1, 16),
        _ => return Version::OLDEST,
    };
    Version(major, minor, 0)
}

/// From here on a reduction may compute in a wider type than that of its inputs.
const PROMOTING_REDUCTIONS: Version = Version(0, 17, 0);
/// From here on a custom call may have a dictionary as its configuration.
const TYPED_CUSTOM_CALLS: Version = Version(1, 3, 0);

/// The mnemonic of a vhlo op without its version.
pub(super) fn op_stem(def: &OpDef) -> &'static str {
    def.mnemonic().rsplit_once("_v").map_or(def.mnemonic(), |(stem, _)| stem)
}

/// The form that the op with this stem has in a release.
pub(super) fn op_in(stem: &str, release: Version) -> Option<&'static OpDef> {
    let forms = (1..).map_while(|number| DIALECT.op(&format!("vhlo.{stem}_v{number}")));
    forms.take_while(|def| introduced(def.mnemonic()) <= release).last()
}

/// Gives each vhlo op under `root` the form that it has in `target`. Fails if that release cannot say the same.
pub fn to_version(ir: &mut Ir, root: Op, target: Version) -> Verdict {
    let mut release = Release { version: target, forms: Map::new(), known: Map::new() };
    for op in root.walk_preorder::<Op>(ir) {
        if op.def(ir).dialect == Some(&DIALECT) && release.convert(op, ir).is_none() {
            let summary = Diagnostic::error(root.location(ir), format_args!("failed to convert VHLO to v{target}"));
            return Err(illegal(op, ir).then(summary));
        }
    }
    Ok(())
}

struct Release {
    version: Version,
    forms: Map<&'static OpDef, Option<&'static OpDef>>,
    /// Whether it has each type or attribute that was asked about.
    known: Map<Attr, bool>,
}

impl Release {
    fn has(&mut self, attr: Attr) -> bool {
        *self.known.entry(attr).or_insert_with(|| {
            let mut has_all = true;
            let is_old = |def: &ParamDef| introduced(def.mnemonic) <= self.version;
            visit_parts(attr, &mut |part| has_all &= part.is_none_or(is_old));
            has_all
        })
    }

    fn convert(&mut self, op: Op, ir: &mut Ir) -> Option<()> {
        let old = op.def(ir);
        let new = (*self.forms.entry(old).or_insert_with(|| op_in(op_stem(old), self.version)))?;
        let attrs = if new == old { op.attrs(ir).to_vec() } else { attrs_for(new, op, ir)? };
        let block_args = op.regions(ir).iter().flat_map(|region| region.args(ir));
        let types = op.operands(ir).iter().chain(op.results(ir)).chain(block_args).map(|value| value.ty(ir).into());
        require(attrs.iter().map(|attr| attr.value).chain(types).all(|part| self.has(part)))?;
        require(self.version >= PROMOTING_REDUCTIONS || !promotes(op, ir))?;
        require(self.version >= TYPED_CUSTOM_CALLS || !op.cast(ir).is_some_and(|call| is_typed(call, ir)))?;
        if new != old {
            ir.redefine(op, new, &attrs);
        }
        Some(())
    }
}

/// The attributes with which `op` means the same in the form `new`, if it can.
fn attrs_for(new: &OpDef, op: Op, ir: &Ir) -> Option<Vec<NamedAttr>> {
    let is_single = new.operands.iter().all(|group| group.arity == Arity::One);
    require(!is_single || op.operands(ir).len() == new.operands.len())?;
    require(!new.regions.is_empty() || op.regions(ir).is_empty())?;
    let plain = Vec::from_iter(op.attrs(ir).iter().map(|attr| NamedAttr::new(attr.name, unversioned(attr.value))));
    let is_dropped = |attr: &NamedAttr| op.def(ir).attr(&attr.name).is_some() && new.attr(&attr.name).is_none();
    // The first `dynamic_conv` has an attribute `padding` that its operand overrides.
    let says_nothing = |&attr: &NamedAttr| attr.name == "padding" || is_implied(new, attr, &plain);
    require(plain.iter().filter(|attr| is_dropped(attr)).all(says_nothing))?;
    let mut attrs = Vec::from_iter(op.attrs(ir).iter().copied().filter(|attr| !is_dropped(attr)));
    for added in new.attrs.iter().filter(|attr| op.def(ir).attr(attr.name).is_none()) {
        attrs.push(NamedAttr::new(added.name, versioned(implied(added.name, &plain)?)));
    }
    Some(attrs)
}

fn promotes(op: Op, ir: &Ir) -> bool {
    let reduces = ["all_reduce", "reduce", "reduce_scatter", "reduce_window", "scatter", "select_and_scatter"];
    let element = |value: &relit_ir::Value| unversioned_type(value.ty(ir)).map(Type::element);
    reduces.contains(&op_stem(op.def(ir)))
        && op.operands(ir).iter().zip(op.results(ir)).any(|(a, b)| element(a) != element(b))
}

fn is_typed(call: CustomCallV1, ir: &Ir) -> bool {
    call.backend_config(ir).is(&DICT_V1_ATTR) || call.api_version(ir) == ApiVersion::ApiVersionTypedFfi.into()
}
