//! What comes from outside the computation or says where it runs: feeds, random numbers and shardings.

use relit_hlo::stablehlo::RngDistribution;

use super::kit::*;

patterns! {
    pub static PATTERNS = [
        infeed,
        normal = |op: Site<tf::RandomStandardNormal>| random(op.untyped(), RngDistribution::Normal),
        outfeed,
        sharding,
        uniform = |op: Site<tf::RandomUniform>| random(op.untyped(), RngDistribution::Uniform),
    ];
}

pub const SHARDING: &str = "mhlo.sharding";
/// How a serialized `OpSharding` of a tuple starts.
const TUPLE: &[u8] = b"\x08\x02";
/// A further member of such a tuple, which is all on device 0.
const MEMBER_ON_FIRST_DEVICE: &[u8] = b"\x2A\x08\x08\x01\x1A\x01\x01\x22\x01\x00";

fn token(ir: &mut Ir) -> Value {
    hlo::CreateToken::new().result(Type::dialect(&hlo::TOKEN_TYPE, [])).value(ir)
}

/// HLO's op also gives a token, which needs a sharding and a layout if the others have them.
fn infeed(op: tf::InfeedDequeueTuple, ir: &mut Ir) -> Rewrite {
    let types = op.result_types(ir);
    require(types.iter().all(|ty| ty.has_static_shape()))?;
    let sharding = op.attr(ir, "_XlaSharding").and_then(Attr::as_name).map(|sharding| {
        let own = sharding.as_bytes();
        Attr::string(relit_ir::Name::new(
            [own, if own.starts_with(TUPLE) { MEMBER_ON_FIRST_DEVICE } else { &[] }].concat(),
        ))
    });
    let (layouts, token) = (op.attr(ir, "layouts"), token(ir));
    let new = hlo::Infeed::new(token).infeed_config("").results(&types).result(token.ty(ir)).untyped();
    let new = new.optional_attr("layout", layouts).optional_attr(SHARDING, sharding).insert(ir);
    let values = new.results(ir)[..types.len()].to_vec();
    ir.replace(op, values)
}

fn outfeed(op: tf::OutfeedEnqueueTuple, ir: &mut Ir) -> Rewrite {
    let token = token(ir);
    hlo::Outfeed::new(op.inputs(ir), token).outfeed_config("").result(token.ty(ir)).insert(ir);
    ir.replace(op, [])
}

/// The newer spelling wins.
fn sharding(op: tf::XlaSharding, ir: &mut Ir) -> Rewrite {
    let sharding = op.attr(ir, "_XlaShardingV2").or_else(|| op.attr(ir, "_XlaSharding"))?;
    hlo::CustomCall::new([op.input(ir)]).call_target_name("Sharding").annotate(SHARDING, sharding).replace(op, ir)
}

/// A seed promises TensorFlow's own sequence, which HLO cannot give.
pub fn is_unseeded(op: Site) -> bool {
    let seed = |name| op.read(|op, ir| op.read::<i64>(ir, name)).unwrap_or(0);
    seed("seed") == 0 && seed("seed2") == 0
        || op.read(|_, ir| {
            upstream_fault!(ir, "ignored-seed", "a random op with a seed gives other numbers in each run")
        })
}

/// Numbers between two scalars, or with that mean and deviation.
pub fn draw<'a>([a, b]: [Term<'a>; 2], shape: &[i64], distribution: RngDistribution) -> Term<'a> {
    a.site().make(hlo::Rng::new(*a, *b, *a.site().i64s(shape)).rng_distribution(distribution).result(a.like(shape)))
}

pub fn random(op: Site, distribution: RngDistribution) -> Rewrite {
    let (element, shape) = (op.result_type().element(), op.result_type().static_shape()?);
    require(is_unseeded(op))?;
    finish(op, &[draw([0.0, 1.0].map(|end| op.scalar(element, end)), shape, distribution)])
}
