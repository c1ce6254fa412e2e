//! The worker that reads and writes files. It works alone.

use plumbline_worker::{files, serve};

fn main() {
    serve::<files::Request>(drop);
}
