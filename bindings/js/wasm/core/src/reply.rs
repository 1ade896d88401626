//! Results as a run of numbers in one reused buffer. `reply.ts` reads them in the order in which they are put.

use std::cell::Cell;

use hitkit::{Contact, Hit, Part, Pose, Rect, Vec2};

/// Where a reply lies in memory. It is good until the next call.
pub type Address = usize;

thread_local! {
    static NUMBERS: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

pub struct Reply(Vec<f64>);

pub fn reply(value: impl Put) -> Address {
    let mut reply = Reply::new();
    reply.put(value);
    reply.send()
}

impl Reply {
    #[inline(never)]
    fn new() -> Self {
        let mut numbers = NUMBERS.take();
        numbers.clear();
        Self(numbers)
    }

    #[inline(never)]
    fn send(self) -> Address {
        let address = self.0.as_ptr().expose_provenance();
        NUMBERS.set(self.0);
        address
    }

    pub fn put(&mut self, value: impl Put) {
        value.put(self);
    }
}

pub trait Put {
    fn put(self, reply: &mut Reply);
}

impl Put for f64 {
    #[inline(never)]
    fn put(self, reply: &mut Reply) {
        reply.0.push(self);
    }
}

/// A count, and then the items.
pub struct List<I>(pub I);

impl<I: IntoIterator<Item: Put>> Put for List<I> {
    fn put(self, reply: &mut Reply) {
        let (start, mut count) = (reply.0.len(), 0);
        reply.put(0.0);
        for item in self.0 {
            reply.put(item);
            count += 1;
        }
        reply.0[start] = f64::from(count);
    }
}

/// A count, and then that many numbers which a bulk call fills in.
pub fn reply_filled(
    count: usize,
    fill: impl FnOnce(&mut [f64]) -> hitkit::Result<()>,
) -> hitkit::Result<Address> {
    let mut reply = Reply::new();
    reply.0.resize(1 + count, count as f64);
    fill(&mut reply.0[1..]).map(|()| reply.send())
}

impl<T: Put> Put for Option<T> {
    fn put(self, reply: &mut Reply) {
        reply.put(self.is_some());
        if let Some(value) = self {
            reply.put(value);
        }
    }
}

impl<T: Put> Put for Vec<T> {
    fn put(self, reply: &mut Reply) {
        reply.put(List(self));
    }
}

macro_rules! tuples {
    ($(($($item:ident $index:tt),*))*) => {$(
        impl<$($item: Put),*> Put for ($($item,)*) {
            fn put(self, reply: &mut Reply) {
                $(reply.put(self.$index);)*
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

macro_rules! forms {
    ($($type:ty: |$it:ident| $form:expr;)*) => {$(
        impl Put for $type {
            #[inline(never)]
            fn put(self, reply: &mut Reply) {
                let $it = self;
                reply.put($form);
            }
        }
    )*};
}

forms! {
    bool: |it| f64::from(it);
    i32: |it| f64::from(it);
    u32: |it| f64::from(it);
    u64: |it| it as f64;
    usize: |it| it as f64;
    Vec2: |it| (it.x, it.y);
    Pose: |it| (it.position(), it.angle());
    Rect: |it| (it.position(), it.size());
    Part: |it| match it {
        Part::Index(index) => (f64::from(index), -1.0),
        Part::Tile { column, row } => (f64::from(column), f64::from(row)),
        _ => (-1.0, -1.0),
    };
    Contact: |it| (it.normal, it.depth, it.point, it.part);
    Hit: |it| (it.time, it.point, it.normal, it.started_inside, it.part);
}
