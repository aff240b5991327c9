//! Einstein summation.

use crate::{DotDimensions, Output, dot_general, permuted, require};
use relit_tensor::{BinaryOp, Element, Predicate, Tensor};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum EinsumLabel {
    Letter(char),
    /// A dimension that `...` stands for, counted from the last.
    Implied(usize),
}

impl EinsumLabel {
    /// The labels that one term of an equation gives a tensor of this rank. `None` unless each dimension gets its own.
    pub fn of_term(term: &str, rank: usize) -> Option<Vec<EinsumLabel>> {
        labels(term, rank).filter(|labels| repeated(labels).is_none())
    }
}

fn labels(term: &str, rank: usize) -> Option<Vec<EinsumLabel>> {
    let letters = |text: &str| -> Option<Vec<EinsumLabel>> {
        text.chars().map(|letter| letter.is_ascii_alphabetic().then_some(EinsumLabel::Letter(letter))).collect()
    };
    let labels = match term.split_once("...") {
        Some((before, after)) => {
            let implied = (0..rank.checked_sub(before.len() + after.len())?).rev().map(EinsumLabel::Implied);
            [letters(before)?, implied.collect(), letters(after)?].concat()
        }
        None => letters(term)?,
    };
    (labels.len() == rank).then_some(labels)
}

/// Two positions that have the same label.
fn repeated(labels: &[EinsumLabel]) -> Option<(usize, usize)> {
    (0..labels.len()).find_map(|second| Some((labels[..second].iter().position(|&it| it == labels[second])?, second)))
}

/// A tensor with a label for each dimension.
struct Term<'a> {
    tensor: Tensor<'a>,
    labels: Vec<EinsumLabel>,
}

impl Term<'_> {
    fn axis(&self, label: &EinsumLabel) -> Option<usize> {
        self.labels.iter().position(|own| own == label)
    }

    /// Takes diagonals until no label repeats, and sums over the labels that are not `needed`.
    fn narrowed(mut self, needed: &[EinsumLabel]) -> Option<Self> {
        while let Some((first, second)) = repeated(&self.labels) {
            let (x, shape) = (&self.tensor, self.tensor.shape());
            require(shape[first] == shape[second])?;
            let index = |axis| Tensor::iota(shape, Element::I64, axis);
            let zero = Tensor::scalar(&x.element().of_i64(0))?;
            let diagonal = index(first)?.compare(Predicate::Eq, &index(second)?)?.select(x, &zero)?;
            self.tensor = diagonal.reduce(BinaryOp::Add, &[second], false)?;
            self.labels.remove(second);
        }
        let summed: Vec<_> = (0..self.labels.len()).filter(|&axis| !needed.contains(&self.labels[axis])).collect();
        if !summed.is_empty() {
            self.tensor = self.tensor.reduce(BinaryOp::Add, &summed, false)?;
            self.labels.retain(|label| needed.contains(label));
        }
        Some(self)
    }

    /// Drops the dimensions of size 1 that broadcast against `other`. Those with a letter never do.
    fn without_broadcasts(self, other: &Term) -> Option<Self> {
        let stays = |(label, size): &(&EinsumLabel, &i64)| {
            **size != 1
                || matches!(label, EinsumLabel::Letter(_))
                || other.axis(label).is_none_or(|axis| other.tensor.shape()[axis] == 1)
        };
        let (labels, shape): (Vec<EinsumLabel>, Vec<i64>) =
            self.labels.iter().zip(self.tensor.shape()).filter(stays).map(|(label, size)| (*label, *size)).unzip();
        Some(Term { tensor: self.tensor.reshape(&shape)?, labels })
    }

    fn contract(self, other: Term, needed: &[EinsumLabel]) -> Option<Term<'static>> {
        let left = self.without_broadcasts(&other)?;
        let right = other.without_broadcasts(&left)?.narrowed(&[needed, &left.labels].concat())?;
        let left = left.narrowed(&[needed, &right.labels].concat())?;
        let (shared, mut free): (Vec<_>, Vec<_>) =
            left.labels.iter().copied().partition(|it| right.labels.contains(it));
        free.extend(right.labels.iter().filter(|label| !shared.contains(label)));
        let (batch, summed): (Vec<_>, Vec<_>) = shared.into_iter().partition(|label| needed.contains(label));
        let axes = |labels: &[EinsumLabel]| {
            [
                labels.iter().filter_map(|it| left.axis(it)).collect(),
                labels.iter().filter_map(|it| right.axis(it)).collect(),
            ]
        };
        let dimensions = DotDimensions { batch: axes(&batch), contracting: axes(&summed) };
        Some(Term { tensor: dot_general(&left.tensor, &right.tensor, &dimensions)?, labels: [batch, free].concat() })
    }
}

/// Computes an equation such as `bij,bjk->bik`, with `...` for dimensions that broadcast.
pub fn einsum(equation: &str, operands: &[Tensor]) -> Output {
    let equation = equation.replace(' ', "");
    let (inputs, output) = equation.split_once("->")?;
    require(inputs.split(',').count() == operands.len())?;
    let term = |(text, x)| Some(Term { labels: labels(text, Tensor::rank(x))?, tensor: x.borrowed() });
    let mut terms: Vec<Term> = inputs.split(',').zip(operands).map(term).collect::<Option<_>>()?;
    let implied = |term: &Term| term.labels.iter().filter(|label| matches!(label, EinsumLabel::Implied(_))).count();
    let implied = if output.contains("...") { terms.iter().map(implied).max()? } else { 0 };
    let wanted = EinsumLabel::of_term(output, output.replace("...", "").len() + implied)?;

    let mut total = terms.remove(0);
    while !terms.is_empty() {
        let next = terms.remove(0);
        let needed: Vec<_> = terms.iter().flat_map(|term| &term.labels).chain(&wanted).copied().collect();
        total = total.contract(next, &needed)?;
    }
    let total = total.narrowed(&wanted)?;
    let order: Vec<_> = wanted.iter().map(|label| total.axis(label)).collect::<Option<_>>()?;
    permuted(&total.tensor, &order).map(Tensor::into_owned)
}
