//! Ops that speak to XLA itself: of shards, replicas and bounds.

use crate::legalize::kit::*;
use crate::legalize::transfers::SHARDING;
use crate::xla::collectives::{groups_of, operator};

patterns! {
    pub static PATTERNS = [reduce_scatter, set_bound, to_full_shape, to_shard_shape];
}

const MANUAL: &str = "{manual}";

fn call(target: &str, x: Term, ty: Type) -> hlo::New<hlo::CustomCall> {
    hlo::CustomCall::new([*x]).call_target_name(target).backend_config(Attr::string("")).result(ty)
}

/// How the whole tensor is split. `None` too if only some of its axes are split by hand.
fn split_of(op: Site) -> Option<String> {
    op.read(|op, ir| {
        require(op.attr_or_default(ir, "dim")?.as_i64()? < 0)?;
        require(op.attr_or_default(ir, "unspecified_dims")?.as_array()?.is_empty())?;
        relit_hlo_text::read_sharding(op.attr(ir, "manual_sharding"), op, ir).ok()?
    })
}

/// XLA must be told the sharding on both sides of the call that changes it.
fn reshard(op: Site, target: &str, [before, after]: [&str; 2]) -> Rewrite {
    let ([x], ty) = (op.operands(), op.result_type());
    require(ty.has_static_shape())?;
    let marked = op.make(call("Sharding", x, x.ty()).annotate(SHARDING, Attr::string(before)));
    finish(op, &[op.make(call(target, marked, ty).annotate(SHARDING, Attr::string(after)))])
}

fn to_shard_shape(op: Site<tf::XlaSpmdFullToShardShape>) -> Rewrite {
    reshard(op.untyped(), "SPMDFullToShardShape", [&split_of(op.untyped())?, MANUAL])
}

fn to_full_shape(op: Site<tf::XlaSpmdShardToFullShape>) -> Rewrite {
    reshard(op.untyped(), "SPMDShardToFullShape", [MANUAL, &split_of(op.untyped())?])
}

fn set_bound(op: Site<tf::XlaSetBound>) -> Rewrite {
    let [x, bound] = op.operands();
    let bound = op.read(|_, ir| bound.dense(ir))?;
    finish(op, &[op.make(call("SetBound", x, x.ty()).annotate("mhlo.literal", bound))])
}

/// Each member of a group gets its share of the total along one axis.
fn reduce_scatter(op: Site<tf::XlaReduceScatter>) -> Rewrite {
    let [x, groups, axis] = op.operands();
    let (groups, axis) = (op.read(|_, ir| groups_of(*groups, ir))?, x.axis(axis.int()?)?);
    let name = op.read(|op, ir| op.attr(ir, "reduce_op"))?.as_str()?;
    let (operator, members, mut shape) = (operator(name)?, groups.ty().dim(1)?, x.static_dims()?.to_vec());
    require(shape[axis].checked_rem(members) == Some(0))?;
    shape[axis] /= members;
    let element = x.element();
    let body = op.edit(|_, ir| combiner(Some(operator), element, ir));
    let new = hlo::ReduceScatter::new(*x).replica_groups(groups).scatter_dimension(axis as i64);
    let share = op.make(new.regions([body]).result(x.like(&shape)));
    finish(op, &[if name == "Mean" { share / share.filled(members as f64) } else { share }])
}
