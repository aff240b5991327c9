//! The processes of a parallel run, and what they send each other.
//!
//! They take turns on one thread. A process that needs what another has yet to send stops, and later starts over, to
//! find all its earlier messages still there. So a run is deterministic, and a deadlock is an error.

use relit_eval::Fault;
use relit_ir::Map;

use super::prelude::*;

/// A replica and a partition.
pub type Process = [i64; 2];

/// What tells one series of messages from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Route {
    /// From one member of a group, over a channel.
    Collective(Vec<Process>, i64, Process),
    Channel(i64),
    Infeed,
}

pub struct Grid {
    /// How many replicas and partitions there are.
    pub size: [i64; 2],
    pub running: Process,
    messages: Map<Route, Vec<Vec<Datum>>>,
    /// For each route, how many messages the running process has sent and received since it started.
    counts: Map<Route, [usize; 2]>,
    is_waiting: bool,
}

impl Default for Grid {
    fn default() -> Grid {
        Grid::new([1, 1])
    }
}

impl Grid {
    pub fn new(size: [i64; 2]) -> Grid {
        Grid { size, running: [0, 0], messages: Map::new(), counts: Map::new(), is_waiting: false }
    }

    pub fn send(&mut self, route: Route, data: Vec<Datum>) {
        let ([sent, _], messages) =
            (self.counts.entry(route.clone()).or_default(), self.messages.entry(route).or_default());
        if *sent == messages.len() {
            messages.push(data);
        }
        *sent += 1;
    }

    pub fn receive(&mut self, route: Route) -> Result<Vec<Datum>> {
        let [_, received] = self.counts.entry(route.clone()).or_default();
        let message = self.messages.get(&route).and_then(|messages| messages.get(*received));
        *received += 1;
        self.is_waiting = message.is_none();
        message.cloned().ok_or_else(|| Fault::trap("it waits for data that nothing sends"))
    }

    fn message_count(&self) -> usize {
        self.messages.values().map(Vec::len).sum()
    }

    /// The results of `run` for each process, in order. It gets the number of the process.
    pub fn run_all(
        self,
        machine: &mut Machine,
        run: impl Fn(usize, &mut Machine) -> Result<Vec<Datum>>,
    ) -> Result<Vec<Datum>> {
        let [replicas, partitions] = self.size;
        let outer = std::mem::replace(machine.state(), self);
        let mut finished = vec![None; (replicas * partitions) as usize];
        loop {
            let (known, mut waiting) = (machine.state::<Grid>().message_count(), None);
            for (number, results) in finished.iter_mut().enumerate().filter(|(_, results)| results.is_none()) {
                let grid = machine.state::<Grid>();
                (grid.running, grid.is_waiting) = ([number as i64 / partitions, number as i64 % partitions], false);
                grid.counts.clear();
                let mut effects = machine.take_effects();
                let outcome = run(number, machine);
                let new_effects = machine.take_effects();
                match outcome {
                    Err(fault) if machine.state::<Grid>().is_waiting => waiting = Some(fault),
                    outcome => {
                        *results = Some(outcome?);
                        effects.extend(new_effects);
                    }
                }
                effects.into_iter().for_each(|effect| machine.record(effect));
            }
            match waiting {
                Some(fault) if machine.state::<Grid>().message_count() == known => return Err(fault),
                Some(_) => {}
                None => break,
            }
        }
        *machine.state() = outer;
        Ok(finished.into_iter().flatten().flatten().collect())
    }
}
