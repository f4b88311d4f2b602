"""The pages that show photos: the timeline, grids, the viewer."""
