//! The results as Markdown. A ratio is the peer's time divided by ours.

use std::time::Duration;

use crate::measure::Usage;

pub const HEADER: &str = "\
| Case | Wall: ours | peer | ratio | CPU: ours | peer | ratio | Memory: ours | peer |
|---|--:|--:|--:|--:|--:|--:|--:|--:|";

pub fn row(name: &str, ours: &Usage, peer: &Usage) -> String {
    let bound = |usage: &Usage| if usage.was_stopped { "> " } else { "" };
    let times = |time: fn(&Usage) -> Duration| {
        let cell = |usage| format!("{}{}", bound(usage), duration(time(usage)));
        let ratio = three_digits(time(peer).div_duration_f64(time(ours)));
        format!("{} | {} | {}{ratio}x", cell(ours), cell(peer), if ours.was_stopped { "< " } else { bound(peer) })
    };
    let memory = |usage: &Usage| format!("{} MiB", three_digits(usage.peak_memory as f64 / f64::from(1 << 20)));
    let (wall, cpu) = (times(|usage| usage.wall), times(|usage| usage.cpu));
    format!("| {name} | {wall} | {cpu} | {} | {} |", memory(ours), memory(peer))
}

fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{} s", three_digits(seconds)),
        seconds => format!("{} ms", three_digits(seconds * 1e3)),
    }
}

fn three_digits(number: f64) -> String {
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    format!("{number:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_peer_gives_a_lower_bound() {
        let usage = |milliseconds, was_stopped| {
            let time = Duration::from_millis(milliseconds);
            Usage { wall: time, cpu: time, peak_memory: 3 << 20, was_stopped }
        };
        assert_eq!(
            row("case", &usage(20, false), &usage(30_000, true)),
            "| case | 20.0 ms | > 30.0 s | > 1500x | 20.0 ms | > 30.0 s | > 1500x | 3.00 MiB | 3.00 MiB |"
        );
    }
}
