//! "Did you mean" for any list of names.

/// The candidate that `name` is most likely a misspelling of, if any is close enough.
pub fn nearest_name<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(name, candidate), candidate))
        .filter(|&(distance, _)| distance <= name.len().div_ceil(3))
        .min()
        .map(|(_, candidate)| candidate)
}
