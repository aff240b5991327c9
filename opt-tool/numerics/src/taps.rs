//! Which element of a tensor each tap of a window reads, in runs that an inner loop can take whole.

use crate::{Window, require};
use relit_tensor::MAX_ELEMENTS;
use relit_tensor::shape::{self, element_count};
use std::ops::Range;

/// One tap at neighbouring places of the window, where it reads evenly spaced elements. Padding is in no run.
#[derive(Clone, Copy)]
pub struct Run {
    pub tap: usize,
    place: usize,
    count: usize,
    position: usize,
    step: usize,
}

impl Run {
    /// Each place, and the position that the tap reads there.
    #[inline(always)]
    pub fn pairs(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.count).map(move |at| (self.place + at, self.position + at * self.step))
    }
}

pub struct Taps {
    /// How many places the window takes along each dimension.
    pub outputs: Vec<i64>,
    /// How many taps the window has.
    pub count: usize,
    /// For each dimension, its window's size and the runs along it alone. There is at least one.
    dimensions: Vec<(usize, Vec<Run>)>,
}

impl Taps {
    pub fn new(extents: &[i64], windows: &[Window]) -> Option<Taps> {
        let outputs: Vec<_> =
            windows.iter().zip(extents).map(|(it, &extent)| it.outputs(extent)).collect::<Option<_>>()?;
        let count = element_count(&windows.iter().map(|it| it.size).collect::<Vec<_>>())?;
        require(extents.len() == windows.len() && count <= MAX_ELEMENTS && element_count(extents).is_some())?;
        let along = |(axis, stride): (usize, i64)| {
            element_count(&[outputs[axis], windows[axis].size]).filter(|&taps| taps <= MAX_ELEMENTS)?;
            Some((windows[axis].size as usize, runs(windows[axis], extents[axis], outputs[axis], stride as usize)?))
        };
        let mut dimensions: Vec<_> =
            shape::strides(extents).into_iter().enumerate().map(along).collect::<Option<_>>()?;
        if dimensions.is_empty() {
            dimensions.push((1, runs(Window::new(1), 1, 1, 1)?));
        }
        Some(Taps { outputs, count, dimensions })
    }

    /// Calls `visit` with the runs within `places`, counted from the first of those. Each place gets its taps in order.
    #[inline(always)]
    pub fn visit(&self, places: Range<usize>, mut visit: impl FnMut(Run)) {
        let (width, last) = &self.dimensions[self.dimensions.len() - 1];
        let (length, mut starts) = (self.outputs.last().map_or(1, |&length| length as usize), Vec::new());
        for row in places.start / length..places.end.div_ceil(length) {
            self.find_starts(row, &mut starts);
            for &(tap, position) in &starts {
                for run in last {
                    let first = row * length + run.place;
                    let (from, to) = (first.max(places.start), places.end.min(first + run.count));
                    if from < to {
                        let (tap, position) =
                            (tap * width + run.tap, position + run.position + (from - first) * run.step);
                        visit(Run { tap, place: from - places.start, count: to - from, position, step: run.step });
                    }
                }
            }
        }
    }

    /// The taps along all dimensions but the last that read an element in this row of places, and their positions.
    fn find_starts(&self, row: usize, starts: &mut Vec<(usize, usize)>) {
        let outer = self.dimensions.len() - 1;
        let mut rows: usize = self.outputs[..outer].iter().product::<i64>() as usize;
        starts.clear();
        starts.push((0, 0));
        for ((size, runs), &places) in self.dimensions[..outer].iter().zip(&self.outputs) {
            rows /= places as usize;
            let (place, known) = (row / rows % places as usize, starts.len());
            for at in 0..known {
                let (tap, position) = starts[at];
                let here = runs.iter().filter(|run| (run.place..run.place + run.count).contains(&place));
                starts.extend(
                    here.map(|run| (tap * size + run.tap, position + run.position + (place - run.place) * run.step)),
                );
            }
            starts.drain(..known);
        }
    }
}

/// The runs along one dimension, whose elements are `stride` apart, by tap.
fn runs(window: Window, extent: i64, places: i64, stride: usize) -> Option<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    let step = (window.stride as usize / window.base_dilation as usize).wrapping_mul(stride);
    for (tap, place) in (0..window.size).flat_map(|tap| (0..places).map(move |place| (tap, place))) {
        let spread = (place * window.stride + tap * window.dilation).checked_sub(window.low)?;
        let index = if window.base_dilation == 1 { spread } else { spread / window.base_dilation };
        if (0..extent).contains(&index) && index * window.base_dilation == spread {
            let (tap, place, position) = (tap as usize, place as usize, index as usize * stride);
            match runs.last_mut() {
                Some(run) if run.tap == tap && run.place + run.count == place => run.count += 1,
                _ => runs.push(Run { tap, place, count: 1, position, step }),
            }
        }
    }
    Some(runs)
}
