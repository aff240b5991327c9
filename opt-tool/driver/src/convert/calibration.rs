//! Running a model on samples: in floats for the range of each value, and once quantized for its error.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressDrawTarget};
use relit_core_dialects::quant::Quantized;
use relit_eval::{Datum, Host, Limits, Machine};
use relit_ir::tensor::{Element, SliceRange, Tensor};
use relit_ir::{Diagnostic, Function, Ir, Location, Map, Op, OpDef, Type, Value, compatible_shapes};
use relit_quantization::Range;

use crate::distance::Distance;
use crate::evaluate::npy;

/// The error is measured on this many samples of each function, or fewer if their values take over [`KEPT_BYTES`].
const COMPARED_SAMPLES: usize = 4;
const KEPT_BYTES: usize = 32 << 20;

/// The runs to make, each of a function and its inputs. Functions are known by their place among the public ones.
pub struct Samples(Vec<(usize, Vec<Tensor<'static>>)>);

/// What finds an op again once it is quantized: its kind and location, and how many such come before it.
/// All calls are of one kind.
type Layer = (Option<&'static OpDef>, Location, usize);

/// What the float model did.
pub struct Floats {
    /// In the order of the module.
    pub ranges: Vec<(Value, Range)>,
    runs: Vec<Recording>,
}

struct Recording {
    sample: usize,
    layers: Map<Layer, Datum>,
    outputs: Vec<Datum>,
}

pub struct Errors {
    pub samples: usize,
    /// With the name of each.
    pub outputs: Vec<(String, Distance)>,
    pub layers: Map<Op, Distance>,
}

fn entries(root: Op, ir: &Ir) -> Vec<Function> {
    root.walk::<Function>(ir).into_iter().filter(|it| it.is_public(ir) && !it.is_declaration(ir)).collect()
}

/// The first result of each op that computes one.
fn layers(root: Op, ir: &Ir) -> Map<Value, Layer> {
    let mut counts: Map<_, usize> = Map::new();
    // A lifted layer counts as one op.
    let is_inner = |op: &Op| op.parent(ir).is_some_and(|parent| parent.has_attr(ir, relit_layers::lifting::LIFTED));
    let computes = |op: &Op| !op.operands(ir).is_empty() && !op.results(ir).is_empty() && !is_inner(op);
    let ops = root.walk::<Op>(ir).into_iter().filter(computes);
    let layer = |op: Op| {
        let is_call = op.callee_ref(ir).is_some() || relit_layers::callee_name(op, ir).is_some();
        let kind = (!is_call).then(|| op.def(ir));
        let count = counts.entry((kind, op.location(ir))).or_default();
        *count += 1;
        (op.results(ir)[0], (kind, op.location(ir), *count))
    };
    ops.map(layer).collect()
}

/// Sample `index` of a file, as an input of the type `ty`.
fn sample(stack: &Tensor, index: i64, ty: Type) -> Option<Tensor<'static>> {
    let (sizes, element) = (&stack.shape()[1..], ty.element().as_element()?);
    let ranges = [SliceRange::new(index, 1)].into_iter().chain(sizes.iter().map(|&size| SliceRange::new(0, size)));
    let sample = stack.slice(&Vec::from_iter(ranges))?.reshape(sizes)?;
    // NumPy makes `float64` and `int64` unless it is told otherwise.
    let is_same_kind = std::mem::discriminant(&element) == std::mem::discriminant(&stack.element());
    (is_same_kind && ty.shape().is_none_or(|wanted| compatible_shapes(wanted, sizes))).then(|| sample.cast(element))?
}

impl Samples {
    /// The files are for the inputs of the public functions, in order, or for those of each.
    pub fn new(files: &[PathBuf], stacks: &[Tensor], root: Op, ir: &Ir) -> Result<Samples, String> {
        let (entries, mut runs) = (entries(root, ir), Vec::new());
        let wanted: usize = entries.iter().map(|function| function.inputs(ir).len()).sum();
        let are_shared = entries.iter().all(|function| function.inputs(ir).len() == files.len());
        if wanted != files.len() && !are_shared {
            return Err(format!("the model takes {wanted} input(s), but --calibration names {} file(s)", files.len()));
        }
        let mut given = files.iter().zip(stacks).cycle();
        for (place, function) in entries.into_iter().enumerate() {
            let inputs: Vec<_> = function.inputs(ir).iter().zip(given.by_ref()).collect();
            let count = |stack: &Tensor| stack.shape().first().copied().unwrap_or(0);
            let most = inputs.iter().map(|(_, (_, stack))| count(stack)).max().unwrap_or(1);
            if let Some((_, (path, stack))) = inputs.iter().find(|(_, (_, stack))| count(stack) < most.max(1)) {
                return Err(format!(
                    "'{}' holds {} sample(s), but {} are needed",
                    path.display(),
                    count(stack),
                    most.max(1)
                ));
            }
            for index in 0..most {
                let take = |&(&ty, (path, stack)): &(&Type, (&PathBuf, &Tensor))| {
                    let (element, shape) = (npy::name(stack.element()), stack.shape());
                    let held = || format!("'{}' holds {element} of shape {shape:?}", path.display());
                    sample(stack, index, ty)
                        .ok_or_else(|| format!("{}, not samples of {ty} along a new first axis", held()))
                };
                runs.push((place, inputs.iter().map(take).collect::<Result<_, _>>()?));
            }
        }
        Ok(Samples(runs))
    }

    pub fn into_named(self, root: Op, ir: &Ir) -> Vec<relit_validate::Sample> {
        let entries = entries(root, ir);
        self.0.into_iter().map(|(place, inputs)| (entries[place].sym_name(ir), inputs)).collect()
    }

    /// Without `needs_ranges`, only the samples that will be compared are run.
    pub fn calibrate(&self, needs_ranges: bool, shows_progress: bool, root: Op, ir: &Ir) -> Result<Floats, Diagnostic> {
        let target = if shows_progress { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        let progress = ProgressBar::with_draw_target(Some(self.0.len() as u64), target);
        let (entries, layers, seen) = (entries(root, ir), layers(root, ir), Seen::default());
        let mut watcher = Watcher { ir, seen: &seen, measures: needs_ranges, ranges: Map::new() };
        let mut machine = Machine::new(ir, Limits::default()).with_host(&mut watcher);
        let (mut runs, mut kept) = (Vec::new(), vec![(0, 0); entries.len()]);
        for (sample, (place, inputs)) in self.0.iter().enumerate() {
            let (count, bytes) = &mut kept[*place];
            let is_kept = *count < COMPARED_SAMPLES && *bytes < KEPT_BYTES;
            if is_kept || needs_ranges {
                seen.replace(is_kept.then(Map::new));
                let outputs = machine.start(entries[*place], inputs.iter().cloned().map(Datum::from).collect());
                let note = format!("while calibrating with sample {sample}");
                let outputs = outputs.map_err(|fault| fault.diagnostic(ir, *entries[*place]).note(note))?;
                if let Some(values) = seen.take() {
                    let layers: Map<Layer, Datum> =
                        values.into_iter().filter_map(|(it, datum)| Some((*layers.get(&it)?, datum))).collect();
                    (*count, *bytes) = (*count + 1, *bytes + layers.values().map(Datum::size).sum::<usize>());
                    runs.push(Recording { sample, layers, outputs });
                }
            }
            progress.inc(1);
        }
        progress.finish_and_clear();
        drop(machine);
        let mut ranges = Vec::from_iter(watcher.ranges);
        ranges.sort_by_key(|(value, _)| value.id());
        Ok(Floats { ranges, runs })
    }

    /// Runs the quantized model. `Err` says why it could not be.
    pub fn compare(&self, floats: &Floats, root: Op, ir: &Ir) -> Result<Errors, String> {
        let (entries, layers, seen) = (entries(root, ir), layers(root, ir), Seen::default());
        let mut watcher = Watcher { ir, seen: &seen, measures: false, ranges: Map::new() };
        let mut machine = Machine::new(ir, Limits::default()).following_runtime().with_host(&mut watcher);
        let (mut outputs, mut by_layer) = (std::collections::BTreeMap::new(), Map::<Op, Distance>::new());
        for run in &floats.runs {
            let (place, inputs) = &self.0[run.sample];
            let function = entries[*place];
            let inputs = inputs.iter().zip(function.inputs(ir)).map(|(input, &ty)| stored(input, ty).into());
            seen.replace(Some(Map::new()));
            let results = machine.start(function, inputs.collect()).map_err(|fault| fault.to_string())?;
            for (index, ((result, float), &ty)) in
                results.iter().zip(&run.outputs).zip(function.outputs(ir)).enumerate()
            {
                measure(outputs.entry((*place, index)).or_default(), float, result, ty);
            }
            for (value, datum) in seen.take().into_iter().flatten() {
                if let (Some(float), Some(op)) =
                    (layers.get(&value).and_then(|it| run.layers.get(it)), value.defining_op(ir))
                {
                    measure(by_layer.entry(op).or_default(), float, &datum, value.ty(ir));
                }
            }
        }
        let name = |(place, index): (usize, usize)| match entries.len() {
            1 => format!("output {index}"),
            _ => format!("output {index} of @{}", entries[place].sym_name(ir)),
        };
        let outputs = outputs.into_iter().map(|(key, distance)| (name(key), distance)).collect();
        Ok(Errors { samples: floats.runs.len(), outputs, layers: by_layer })
    }
}

/// Floats as the integers of an input that may have been quantized.
fn stored(floats: &Tensor<'static>, ty: Type) -> Tensor<'static> {
    let quantized = || {
        let ty = Quantized::of(ty)?;
        let ((scale, zero_point), storage) = (ty.scale_and_zero_point()?, ty.storage());
        let level = |number: f32| {
            ((f64::from(number) / scale).round() as i64).saturating_add(zero_point).clamp(storage.min, storage.max)
        };
        let element = Element::Int { width: ty.width(), signed: ty.is_signed() };
        Tensor::from_i64s(floats.shape(), element, floats.to_f32s()?.into_iter().map(level))
    };
    quantized().unwrap_or_else(|| floats.clone())
}

/// The values of a run, if it is being recorded.
type Seen = std::cell::RefCell<Option<Map<Value, Datum>>>;

struct Watcher<'a> {
    ir: &'a Ir,
    seen: &'a Seen,
    measures: bool,
    ranges: Map<Value, Range>,
}

impl Host for Watcher<'_> {
    fn observe(&mut self, value: Value, datum: &Datum) {
        if value.defining_op(self.ir).is_some_and(|op| op.operands(self.ir).is_empty()) {
            return;
        }
        if let Some(seen) = self.seen.borrow_mut().as_mut() {
            seen.insert(value, datum.clone());
        }
        let floats = datum.tensor().ok().filter(|_| self.measures && value.ty(self.ir).element().is_f32());
        if let Some(range) = floats.and_then(|floats| Range::of_finite(floats.data())) {
            self.ranges.entry(value).and_modify(|known| *known = known.union(range)).or_insert(range);
        }
    }
}

/// `actual` has the type `ty`, which says what its numbers stand for.
fn measure(distance: &mut Distance, wanted: &Datum, actual: &Datum, ty: Type) {
    let numbers =
        |datum: &Datum| datum.tensor().ok().and_then(|it| it.cast(Element::F32)?.to_f32s()).unwrap_or_default();
    let (scale, zero_point) = Quantized::of(ty).and_then(Quantized::scale_and_zero_point).unwrap_or((1.0, 0));
    let real = numbers(actual).into_iter().map(|number| (f64::from(number) - zero_point as f64) * scale);
    distance.add(numbers(wanted).into_iter().map(f64::from).zip(real).filter(|(wanted, _)| wanted.is_finite()));
}
