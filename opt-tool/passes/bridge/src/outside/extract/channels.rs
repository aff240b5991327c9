//! The host's ends of the transfers of one cluster.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::{Cluster, Replicate};

use crate::marks::{self, DEVICE_TYPE};

const HAS_TRANSFER: &str = "_xla_has_host_transfer";

pub struct Channels {
    program_key: Value,
    /// The number of the core, if it differs between replicas.
    ordinal: Option<Value>,
    device_type: Option<Name>,
    /// The number of the next channel.
    next: usize,
}

impl Channels {
    /// Makes at the cursor what all transfers need.
    pub fn open(cluster: Cluster, ir: &mut Ir) -> Channels {
        let program_key = crate::outside::program_key(ir);
        let placeholder = tf::TPUDeviceOrdinalPlaceholder::new().logical_core(0).result(Type::tensor(&[], Type::i64()));
        let ordinal = cluster.enclosing::<Replicate>(ir).map(|_| placeholder.value(ir));
        Channels { program_key, ordinal, device_type: marks::text(*cluster, DEVICE_TYPE, ir), next: 0 }
    }

    /// Erases what [`Channels::open`] made, if there was no transfer.
    pub fn close(self, ir: &mut Ir) {
        for value in [Some(self.program_key), self.ordinal].into_iter().flatten() {
            if let Some(op) = value.defining_op(ir).filter(|op| op.is_unused(ir)) {
                ir.erase(op);
            }
        }
    }

    pub fn take_number(&mut self) -> usize {
        self.next += 1;
        self.next - 1
    }

    pub fn receive(&self, key: &str, types: &[Type], ir: &mut Ir) -> Op {
        let op = match self.ordinal {
            Some(ordinal) => tf::XlaRecvAtHostV2::new(self.program_key, ordinal).key(key).untyped(),
            None => tf::XlaRecvAtHost::new(self.program_key).key(key).device_ordinal(0).untyped(),
        };
        self.insert(op.results(types), ir)
    }

    pub fn send(&self, key: &str, values: &[Value], ir: &mut Ir) -> Op {
        let op = match self.ordinal {
            Some(ordinal) => tf::XlaSendFromHostV2::new(values, self.program_key, ordinal).key(key).untyped(),
            None => tf::XlaSendFromHost::new(values, self.program_key).key(key).device_ordinal(0).untyped(),
        };
        self.insert(op, ir)
    }

    fn insert(&self, op: NewOp, ir: &mut Ir) -> Op {
        op.optional_attr("device_type", self.device_type.map(Attr::string)).annotate(HAS_TRANSFER, true).insert(ir)
    }
}
