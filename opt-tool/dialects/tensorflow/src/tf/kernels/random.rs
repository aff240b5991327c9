//! Random numbers, from the Philox generator and TensorFlow's own ways to use it: equal seeds give its very numbers.

use relit_eval::Machine;
use relit_ir::{Map, Op};

use super::*;

#[derive(Clone, Copy)]
pub struct Philox {
    key: u64,
    counter: u128,
}

impl Philox {
    /// `algorithm` is 1 for Philox, or 3 for the runtime's choice.
    pub fn keyed(key: &Tensor, counter: &Tensor, algorithm: i64) -> Result<Philox> {
        matches!(algorithm, 1 | 3).or_unsupported("generators other than Philox")?;
        let (key, counter) = (key.values::<i64>().valid()?, counter.values::<i64>().valid()?);
        let (&[key], &[low, high, ..]) = (&key[..], &counter[..]) else { return None.valid() };
        Ok(Philox { key: key as u64, counter: u128::from(high as u64) << 64 | u128::from(low as u64) })
    }

    /// The generator of a stateless op: its two seeds, scrambled.
    pub fn scrambled(seeds: &Tensor) -> Result<Philox> {
        let &[low, high] = &seeds.values::<i64>().valid()?[..] else { return None.or_trap("it needs two seeds") };
        let counter = u128::from(high as u64) << 64 | u128::from(low as u64);
        let [a, b, c, d] = Philox { key: 0x0246_1e29_3ec8_f720, counter }.block().map(u64::from);
        Ok(Philox { key: b << 32 | a, counter: u128::from(d << 32 | c) << 64 })
    }

    pub fn key_and_counter(self) -> Option<Vec<Tensor<'static>>> {
        let words = |words: &[i64]| vector(words, Element::Int { width: 64, signed: false });
        Some(vec![words(&[self.key as i64])?, words(&[self.counter as i64, (self.counter >> 64) as i64])?])
    }

    /// The next four words.
    fn block(&mut self) -> [u32; 4] {
        let (mut words, mut key) =
            ([0, 32, 64, 96].map(|at| (self.counter >> at) as u32), [self.key as u32, (self.key >> 32) as u32]);
        for _ in 0..10 {
            let (low, high) = (u64::from(words[0]) * 0xD251_1F53, u64::from(words[2]) * 0xCD9E_8D57);
            words = [
                (high >> 32) as u32 ^ words[1] ^ key[0],
                high as u32,
                (low >> 32) as u32 ^ words[3] ^ key[1],
                low as u32,
            ];
            key = [key[0].wrapping_add(0x9E37_79B9), key[1].wrapping_add(0xBB67_AE85)];
        }
        self.counter = self.counter.wrapping_add(1);
        words
    }

    fn words(mut self) -> impl Iterator<Item = u64> {
        std::iter::repeat_with(move || self.block()).flatten().map(u64::from)
    }

    /// Numbers from 0 up to 1, with the bits of this kind of float.
    fn fractions(self, element: Element) -> Option<impl Iterator<Item = f64>> {
        let Element::Float(format) = element else { return None };
        let (bits, mut words) = (format.precision().min(53) - 1, self.words());
        Some(std::iter::from_fn(move || {
            let word = if bits > 32 { words.next()? << 32 | words.next()? } else { words.next()? };
            Some((word & ((1 << bits) - 1)) as f64 / (1u64 << bits) as f64)
        }))
    }

    /// By the Box-Muller transform.
    fn normals(self, element: Element) -> Option<impl Iterator<Item = f64>> {
        let mut fractions = self.fractions(if element == Element::F64 { element } else { Element::F32 })?;
        let pair = move || {
            let radius = (-2.0 * fractions.next()?.max(1e-7).ln()).sqrt();
            let (sine, cosine) = (std::f64::consts::TAU * fractions.next()?).sin_cos();
            Some([radius * sine, radius * cosine])
        };
        Some(std::iter::from_fn(pair).flatten())
    }

    pub fn uniform(self, sizes: Vec<i64>, element: Element) -> Output {
        drawn(&sizes, element, self.fractions(element)?)
    }

    pub fn normal(self, sizes: Vec<i64>, element: Element) -> Output {
        drawn(&sizes, element, self.normals(element)?)
    }

    /// Within two standard deviations. Each block of results has a stretch of the counter to itself.
    pub fn truncated_normal(self, sizes: Vec<i64>, element: Element) -> Output {
        let (block, stretch) = if element == Element::F64 { (2, 128) } else { (4, 256) };
        let blocks =
            (0..).filter_map(|at| Philox { counter: self.counter.wrapping_add(at * stretch), ..self }.normals(element));
        require(matches!(element, Element::Float(_)))?;
        drawn(&sizes, element, blocks.flat_map(|normals| normals.filter(|it| it.abs() < 2.0).take(block)))
    }

    /// Integers from the first of `bounds` up to the second, or any if there are none.
    pub fn integers(self, sizes: Vec<i64>, bounds: Option<[i64; 2]>, element: Element) -> Output {
        require(bounds.is_none_or(|[low, high]| low < high))?;
        let mut words = self.words();
        let next = || {
            let word = if element.part_width() > 32 { words.next()? | words.next()? << 32 } else { words.next()? };
            Some(bounds.map_or(word as i64, |[low, high]| low.wrapping_add_unsigned(word % high.abs_diff(low))))
        };
        drawn(&sizes, element, std::iter::from_fn(next))
    }

    /// For each row of `logits`, `count` classes.
    pub fn classes(self, logits: &Tensor, count: i64, element: Element) -> Output {
        let &[rows, width @ 1..=i64::MAX] = logits.shape() else { return None };
        let (logits, mut fractions) = (logits.values::<f64>()?, self.fractions(Element::F64)?);
        let draw = |row: &[f64]| {
            let most = row.iter().copied().filter(|logit| logit.is_finite()).fold(f64::MIN, f64::max);
            let weight = |logit: &f64| if logit.is_finite() { (logit - most).exp() } else { 0.0 };
            let totals: Vec<f64> =
                row.iter().scan(0.0, |total, logit| Some(*total + weight(logit)).inspect(|it| *total = *it)).collect();
            let class =
                |fraction: f64| totals.partition_point(|&total| total <= fraction * totals[totals.len() - 1]) as i64;
            fractions.by_ref().take(count as usize).map(class).collect::<Vec<_>>()
        };
        drawn(&[rows, count], element, logits.chunks(width as usize).flat_map(draw))
    }
}

fn drawn<T: relit_ir::tensor::Lane>(sizes: &[i64], element: Element, values: impl Iterator<Item = T>) -> Output {
    Tensor::build(sizes, element, |out| out.iter_mut().zip(values).for_each(|(out, value)| *out = value))
}

/// How far each stateful generator has come. A seeded op has its own, and the others share one.
#[derive(Default)]
struct Progress(Map<Option<Op>, u128>);

/// The generator of a stateful op. Without seeds, every run still gets the same numbers.
pub struct Stream<'a> {
    seeds: [u64; 2],
    done: &'a mut u128,
}

impl<'a> Stream<'a> {
    pub fn of(op: Op, machine: &'a mut Machine, seeds: [i64; 2]) -> Stream<'a> {
        machine.note_unspecified(op);
        let done = machine.state::<Progress>().0.entry((seeds != [0; 2]).then_some(op)).or_default();
        Stream { seeds: seeds.map(|seed| seed as u64), done }
    }

    pub fn draw(self, numbers: impl FnOnce(Philox) -> Result<Output>) -> Result<Tensor<'static>> {
        let counter = (u128::from(self.seeds[1]) << 64).wrapping_add(*self.done);
        numbers(Philox { key: self.seeds[0], counter })?
            .valid()
            .inspect(|drawn| *self.done += 256 * drawn.len() as u128)
    }
}

/// Gives the state of a generator that a variable holds, and moves it past `count` numbers.
pub fn read_and_skip(state: &Variable, algorithm: i64, count: i64) -> Result<Tensor<'static>> {
    (algorithm == 1).or_unsupported("generators other than Philox")?;
    let before = state.read()?.ints()?;
    let &[low, high, key] = &before[..] else { return None.or_trap("the state of Philox has three numbers") };
    let counter = (u128::from(high as u64) << 64 | u128::from(low as u64)).wrapping_add(256 * count as u64 as u128);
    state.assign(vector(&[counter as i64, (counter >> 64) as i64, key], Element::I64).valid()?);
    vector(&before, Element::I64).valid()
}
