//! The equations of `tf.Einsum`.

#[derive(Clone, Copy, PartialEq)]
pub enum EinsumLabel {
    Letter(char),
    /// A dimension that `...` stands for, counted from the last.
    Implied(usize),
}

impl EinsumLabel {
    /// The labels that one term of an equation gives a tensor of this rank. `None` unless each dimension gets its own.
    pub fn of_term(term: &str, rank: usize) -> Option<Vec<EinsumLabel>> {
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
        let are_distinct = labels.iter().enumerate().all(|(index, label)| !labels[..index].contains(label));
        (are_distinct && labels.len() == rank).then_some(labels)
    }
}
