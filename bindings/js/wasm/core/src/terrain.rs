//! Editing masks and tile grids, alone or in a world.

use hitkit::{Edit, Island, Mask, Rect, Shape};

use crate::calls::{calls, pose};
use crate::reply::Put;
use crate::world::{Handle, Stage};

impl Put for Edit {
    fn put(self) {
        (self.changed, self.dirty, self.offset, self.stamp).put();
    }
}

impl Put for Vec<Island> {
    fn put(self) {
        self.len().put();
        self.iter().for_each(|island| (island.offset, island.shape.clone(), island.mask.clone()).put());
    }
}

calls! {
    fn mask_edit(mask: &mut Mask, paints: bool, shape: &Shape, x: f64, y: f64, angle: f64) {
        let pose = pose(x, y, angle);
        if paints { mask.paint(shape, pose) } else { mask.carve(shape, pose) }?
    }

    fn mask_cut_loose(mask: &mut Mask, x: f64, y: f64, width: f64, height: f64, max_pixels: u32) {
        mask.cut_loose(Rect::new(x, y, width, height), max_pixels.into())?
    }

    fn edit(stage: &mut Stage, handle: Handle, paints: bool, shape: &Shape, x: f64, y: f64, angle: f64) {
        let (collider, pose, world) = (stage.id(handle)?, pose(x, y, angle), &mut stage.world);
        if paints { world.paint(collider, shape, pose) } else { world.carve(collider, shape, pose) }?
    }

    fn cut_loose(stage: &mut Stage, handle: Handle, x: f64, y: f64, width: f64, height: f64, max_pixels: u32) {
        stage.world.cut_loose(stage.id(handle)?, Rect::new(x, y, width, height), max_pixels.into())?
    }

    fn set_tile(stage: &mut Stage, handle: Handle, column: u32, row: u32, kind: u32) {
        stage.world.set_tile(stage.id(handle)?, column, row, kind)?
    }

    fn normal_near(stage: &Stage, handle: Handle, x: f64, y: f64, radius: f64) {
        stage.world.surface_normal(stage.id(handle)?, (x, y), radius)?
    }
}
