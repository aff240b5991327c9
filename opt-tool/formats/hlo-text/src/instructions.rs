//! The instruction for each op. Most have the op's name with dashes, and differ only in how attributes are spelled.

use std::fmt::Display;

use relit_hlo::stablehlo::{self as hlo, ComparisonType, Precision, RngAlgorithm, RngDistribution};
use relit_hlo::{ChannelHandle, ConvDimensions};
use relit_ir::tensor::permutation::{is_identity, pick};
use relit_ir::{Attr, Dense, Ir, Op, Type, View};

use crate::Result;
use crate::computation::{Computation, Instruction, Named};

/// The ops without attributes that matter.
const PLAIN: &str = "abs add after_all and atan2 bitcast_convert cbrt ceil complex convert cosine count_leading_zeros divide \
    dynamic_update_slice exponential exponential_minus_one floor imag is_finite log log_plus_one logistic maximum minimum \
    multiply negate not or partition_id popcnt power real remainder replica_id reshape round_nearest_afz round_nearest_even \
    rsqrt shift_left shift_right_arithmetic shift_right_logical sign sine sqrt subtract tan tanh tuple xor";

pub fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub fn braced(items: impl IntoIterator<Item: Display>) -> String {
    format!("{{{}}}", joined(items, ","))
}

/// Several results, or none, are a tuple.
pub fn result_type(op: Op, ir: &Ir) -> Type {
    match op.result_types(ir)[..] {
        [only] => only,
        ref all => Type::tuple(all),
    }
}

/// `None` for an empty list.
fn axes(list: &[i64]) -> Option<String> {
    (!list.is_empty()).then(|| braced(list))
}

impl Computation<'_, '_> {
    pub fn instruction(&mut self, op: Op) -> Result<Instruction> {
        let (ir, ty) = (self.ir(), result_type(op, self.ir()));
        let mnemonic = if op.dialect_name(ir) == "stablehlo" { op.def(ir).mnemonic() } else { op.name(ir) };
        match mnemonic {
            "while" => return self.repetition(View::wrap(op)),
            "if" | "case" => return self.conditional(op),
            _ => {}
        }
        let mut operands = self.operands(op.operands(ir), op)?;
        let bodies = op.regions(ir).iter().map(|&region| self.region(region)).collect::<Result<Vec<_>>>()?;
        Ok(match mnemonic {
            "broadcast_in_dim" => {
                self.broadcast(operands.remove(0), &hlo::BroadcastInDim::wrap(op).broadcast_dimensions(ir), ty)
            }
            // HLO's own take no scalars for tensors.
            "clamp" | "select" => {
                for operand in operands.iter_mut().filter(|operand| operand.ty.rank() != ty.rank()) {
                    let whole = self.broadcast(operand.clone(), &[], ty.with_element(operand.ty.element()));
                    *operand = self.add(whole);
                }
                Instruction::new(mnemonic, ty, &operands)
            }
            "func.call" => {
                let callee = op.attr(ir, "callee").and_then(Attr::as_symbol).and_then(|name| ir.find_symbol(op, name));
                let callee = self.function(callee.ok_or_else(|| op.error(ir, "calls an unknown function"))?)?;
                Instruction::new("call", ty, &operands).with("to_apply", callee)
            }
            "optimization_barrier" => Instruction::new("opt-barrier", ty, &[self.result(operands)]),
            "rng" => {
                let is_uniform = hlo::Rng::wrap(op).rng_distribution(ir) == RngDistribution::Uniform;
                let distribution = if is_uniform { "rng_uniform" } else { "rng_normal" };
                Instruction::new("rng", ty, &operands[..2]).with("distribution", distribution)
            }
            "pad" if ty.rank() == Some(0) => Instruction::new("copy", ty, &operands[..1]),
            _ => {
                let plain = Instruction::new(&mnemonic.replace("dot_general", "dot").replace('_', "-"), ty, &operands);
                let described =
                    describe(plain, op, mnemonic, ir).ok_or_else(|| op.error(ir, "has no form in HLO text"))?;
                match &bodies[..] {
                    [select, scatter] => described.with("select", select).with("scatter", scatter),
                    bodies => described.optional("to_apply", bodies.first()),
                }
            }
        })
    }

    /// HLO's broadcast only adds axes, so those that grow from 1 go first, and the others are put in order.
    fn broadcast(&mut self, mut x: Named, places: &[i64], ty: Type) -> Instruction {
        let [own, whole] = [x.ty, ty].map(|ty| ty.shape().unwrap_or_default());
        let kept: Vec<_> =
            (0..own.len() as i64).filter(|&at| own[at as usize] == whole[places[at as usize] as usize]).collect();
        let (sizes, places) = (pick(own, &kept), pick(places, &kept));
        if sizes != own {
            x = self.add(Instruction::new("reshape", ty.with_shape(&sizes), &[x]));
        }
        let mut order = Vec::from_iter(0..places.len() as i64);
        order.sort_by_key(|&at| places[at as usize]);
        if !is_identity(&order) {
            let transposed = Instruction::new("transpose", ty.with_shape(&pick(&sizes, &order)), &[x]);
            x = self.add(transposed.with("dimensions", braced(&order)));
        }
        Instruction::new("broadcast", ty, &[x]).with("dimensions", braced(pick(&places, &order)))
    }
}

/// Adds the attributes. `None` for an op or an attribute that has no counterpart.
fn describe(new: Instruction, op: Op, mnemonic: &str, ir: &Ir) -> Option<Instruction> {
    let list = |name| op.read::<Vec<i64>>(ir, name);
    let number = |name| op.attr_or_default(ir, name)?.as_i64();
    let flag = |name| op.attr_or_default(ir, name).and_then(Attr::as_bool).unwrap_or(false);
    Some(match mnemonic {
        "all_reduce" => {
            let groups = hlo::AllReduce::wrap(op).replica_groups(ir);
            let (members, width) = (Vec::from_iter(groups.i64s()), groups.ty().dim(1)?.max(1) as usize);
            let groups = members.chunks(width).map(|group| braced(group.iter().filter(|&&member| member >= 0)));
            let channel = op.read::<ChannelHandle>(ir, "channel_handle").map(|channel| channel.handle);
            let is_global = op.attr(ir, "use_global_device_ids").map(|_| true);
            new.optional("channel_id", channel)
                .with("replica_groups", braced(groups))
                .optional("use_global_device_ids", is_global)
        }
        "batch_norm_grad" | "batch_norm_inference" | "batch_norm_training" => new
            .with("epsilon", op.attr(ir, "epsilon")?.as_f64()? as f32)
            .with("feature_index", number("feature_index")?),
        "cholesky" => new.with("lower", flag("lower")),
        "compare" => {
            let op = hlo::Compare::wrap(op);
            let kind = op.compare_type(ir).filter(|&kind| kind != ComparisonType::Notype);
            new.with("direction", op.comparison_direction(ir)).optional("type", kind)
        }
        "concatenate" | "get_dimension_size" => new.with("dimensions", braced([number("dimension")?])),
        "convolution" => {
            let convolution = hlo::Convolution::wrap(op);
            let numbers = convolution.dimension_numbers(ir);
            let sizes = pick(convolution.rhs(ir).ty(ir).shape()?, &numbers.kernel_spatial_dimensions);
            new.optional("window", window(op, &sizes, ["lhs_dilation", "rhs_dilation"], ir))
                .with("dim_labels", labels(&numbers))
                .with("feature_group_count", convolution.feature_group_count(ir))
                .with("batch_group_count", convolution.batch_group_count(ir))
                .optional("operand_precision", precision(op, ir))
        }
        "custom_call" => {
            // Any more would be lost, and the target would be called wrongly.
            let is_known =
                |name: &str| ["call_target_name", "has_side_effect"].contains(&name) || op.def(ir).attr(name).is_none();
            let is_idle = |value: Attr| value.as_str() == Some("") || value.as_array().is_some_and(<[Attr]>::is_empty);
            op.attrs(ir).iter().all(|attr| is_known(attr.name.as_str()) || is_idle(attr.value)).then_some(())?;
            let new = new.with("custom_call_target", op.attr(ir, "call_target_name")?);
            new.optional("custom_call_has_side_effect", flag("has_side_effect").then_some(true))
        }
        "dot_general" if op.attr(ir, "algorithm").is_none() => {
            let numbers = hlo::DotGeneral::wrap(op).dot_dimension_numbers(ir);
            new.optional("lhs_batch_dims", axes(&numbers.lhs_batching_dimensions))
                .with("lhs_contracting_dims", braced(numbers.lhs_contracting_dimensions))
                .optional("rhs_batch_dims", axes(&numbers.rhs_batching_dimensions))
                .with("rhs_contracting_dims", braced(numbers.rhs_contracting_dimensions))
                .optional("operand_precision", precision(op, ir))
        }
        "dynamic_slice" => new.with("dynamic_slice_sizes", braced(list("slice_sizes")?)),
        "fft" => new.with("fft_type", hlo::Fft::wrap(op).fft_type(ir)).with("fft_length", braced(list("fft_length")?)),
        "gather" => {
            let numbers = hlo::Gather::wrap(op).dimension_numbers(ir);
            new.with("offset_dims", braced(numbers.offset_dims))
                .with("collapsed_slice_dims", braced(numbers.collapsed_slice_dims))
                .with("start_index_map", braced(numbers.start_index_map))
                .optional("operand_batching_dims", axes(&numbers.operand_batching_dims))
                .optional("start_indices_batching_dims", axes(&numbers.start_indices_batching_dims))
                .with("index_vector_dim", numbers.index_vector_dim)
                .with("slice_sizes", braced(list("slice_sizes")?))
                .with("indices_are_sorted", flag("indices_are_sorted"))
        }
        "get_tuple_element" => new.with("index", number("index")?),
        "iota" => new.with("iota_dimension", number("iota_dimension")?),
        "map" | "reduce" | "reverse" => new.with("dimensions", braced(list("dimensions")?)),
        "pad" => {
            let (low, high, interior) =
                (list("edge_padding_low")?, list("edge_padding_high")?, list("interior_padding")?);
            new.with(
                "padding",
                joined((0..low.len()).map(|at| format!("{}_{}_{}", low[at], high[at], interior[at])), "x"),
            )
        }
        "reduce_precision" => {
            new.with("exponent_bits", number("exponent_bits")?).with("mantissa_bits", number("mantissa_bits")?)
        }
        "reduce_window" | "select_and_scatter" => {
            let sizes = list("window_dimensions").unwrap_or(vec![1; op.operand(ir, 0).ty(ir).rank()?]);
            new.optional("window", window(op, &sizes, ["base_dilations", "window_dilations"], ir))
        }
        "rng_bit_generator" => new.with(
            "algorithm",
            match hlo::RngBitGenerator::wrap(op).rng_algorithm(ir) {
                RngAlgorithm::Default => "rng_default",
                RngAlgorithm::ThreeFry => "rng_three_fry",
                RngAlgorithm::Philox => "rng_philox",
            },
        ),
        "scatter" => {
            let numbers = hlo::Scatter::wrap(op).scatter_dimension_numbers(ir);
            new.with("update_window_dims", braced(numbers.update_window_dims))
                .with("inserted_window_dims", braced(numbers.inserted_window_dims))
                .with("scatter_dims_to_operand_dims", braced(numbers.scatter_dims_to_operand_dims))
                .optional("input_batching_dims", axes(&numbers.input_batching_dims))
                .optional("scatter_indices_batching_dims", axes(&numbers.scatter_indices_batching_dims))
                .with("index_vector_dim", numbers.index_vector_dim)
                .with("indices_are_sorted", flag("indices_are_sorted"))
                .with("unique_indices", flag("unique_indices"))
        }
        "slice" => {
            let (starts, limits, strides) = (list("start_indices")?, list("limit_indices")?, list("strides")?);
            new.with(
                "slice",
                braced((0..starts.len()).map(|at| format!("[{}:{}:{}]", starts[at], limits[at], strides[at]))),
            )
        }
        "sort" => {
            let axis = relit_ir::tensor::shape::axis(number("dimension")?, op.operand(ir, 0).ty(ir).rank()?)?;
            new.with("dimensions", braced([axis])).with("is_stable", flag("is_stable"))
        }
        "transpose" => new.with("dimensions", braced(list("permutation")?)),
        "triangular_solve" => {
            let new =
                ["left_side", "lower", "unit_diagonal"].into_iter().fold(new, |new, name| new.with(name, flag(name)));
            new.with("transpose_a", hlo::TriangularSolve::wrap(op).transpose_a(ir))
        }
        _ => PLAIN.split_whitespace().any(|plain| plain == mnemonic).then_some(new)?,
    })
}

/// `None` if it has no axes. The two attributes space out the input and the window.
fn window(op: Op, sizes: &[i64], [input_spacing, window_spacing]: [&str; 2], ir: &Ir) -> Option<String> {
    let mut fields = vec![format!("size={}", joined(sizes, "x"))];
    let lists = [("stride", "window_strides"), ("lhs_dilate", input_spacing), ("rhs_dilate", window_spacing)];
    for (key, name) in lists.into_iter().chain([("rhs_reversal", "window_reversal")]) {
        let list = op.attr(ir, name).and_then(Attr::as_dense_array).filter(|list| !list.is_empty());
        // A true bool may read as -1.
        fields.extend(list.map(|list| format!("{key}={}", joined(list.i64s().map(i64::abs), "x"))));
    }
    if let Some(sides) = op.read::<Dense>(ir, "padding").filter(|sides| !sides.is_empty()) {
        let pairs = (0..sides.len() / 2).map(|at| format!("{}_{}", sides.i64(2 * at), sides.i64(2 * at + 1)));
        fields.push(format!("pad={}", joined(pairs, "x")));
    }
    (!sizes.is_empty()).then(|| format!("{{{}}}", fields.join(" ")))
}

/// `b01f_01io->b01f`.
fn labels(numbers: &ConvDimensions) -> String {
    let layout = |named: [(i64, &str); 2], spatial: &[i64]| {
        let mut labels: Vec<_> = spatial.iter().enumerate().map(|(at, &axis)| (axis, at.to_string())).collect();
        labels.extend(named.map(|(axis, label)| (axis, label.to_owned())));
        labels.sort();
        joined(labels.into_iter().map(|(_, label)| label), "")
    };
    let n = numbers;
    let input = layout([(n.input_batch_dimension, "b"), (n.input_feature_dimension, "f")], &n.input_spatial_dimensions);
    let kernel = [(n.kernel_input_feature_dimension, "i"), (n.kernel_output_feature_dimension, "o")];
    let output =
        layout([(n.output_batch_dimension, "b"), (n.output_feature_dimension, "f")], &n.output_spatial_dimensions);
    format!("{input}_{}->{output}", layout(kernel, &n.kernel_spatial_dimensions))
}

/// `None` if it is the default.
fn precision(op: Op, ir: &Ir) -> Option<String> {
    let each: Vec<Precision> = op.attr(ir, "precision_config")?.as_array()?.iter().filter_map(|it| it.read()).collect();
    each.iter().any(|&it| it != Precision::Default).then(|| braced(each).to_lowercase())
}
