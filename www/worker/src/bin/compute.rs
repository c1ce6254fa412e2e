//! The worker that fits models.

use plumbline_worker::{compute, crew, serve};

fn main() {
    serve::<compute::Request>(crew::help);
}
