// Runs in the page. Looks from every camera all through the loop, for the heaviest frame.

const MOMENTS = 12;
const HEADINGS = 8;

export function onScreen(viewer) {
  return sweep(viewer, function* (camera) {
    viewer.cameras.followed = camera;
    yield;
  });
}

/** Standing below each camera, and turning all the way round. */
export function inHeadset(viewer) {
  return sweep(viewer, function* (camera) {
    viewer.cameras.followed = camera;
    viewer.cameras.update(viewer.glade.moment(viewer.time), 1);
    for (let heading = 0; heading < HEADINGS; heading++) {
      const turn = viewer.cameras.camera.matrix.clone();
      turn.makeRotationZ((2 * Math.PI * heading) / HEADINGS);
      viewer.headset.standAt(turn.copyPosition(viewer.cameras.camera.matrixWorld));
      yield;
    }
  });
}

function sweep(viewer, views) {
  const { cameras, timeline } = viewer.glade.index;
  const { render } = viewer.renderer.webgl.info;
  const most = { calls: 0, triangles: 0 };
  const milliseconds = [];
  for (const camera of cameras.length ? cameras : [null]) {
    for (let moment = 0; moment < MOMENTS; moment++) {
      viewer.time = (timeline.duration * moment) / MOMENTS;
      for (const _ of views(camera)) {
        const start = performance.now();
        viewer.draw();
        milliseconds.push(performance.now() - start);
        for (const key in most) most[key] = Math.max(most[key], render[key]);
      }
    }
  }
  return { ...most, milliseconds: milliseconds.sort((a, b) => a - b)[milliseconds.length >> 1] };
}
