// The city in plan.
import type { City } from "../city";
import { html, toPng } from "../dom";
import { at } from "../shapes";
import type { Camera, Mount } from "../view";

export const mountPlan: Mount = (host) => {
  const canvas = host.appendChild(html("canvas", { tabindex: 0 }));
  let camera: Camera = { x: 0, y: 0, pixel: 1 };
  let city: City | undefined;
  const draw = () => {
    canvas.width = host.clientWidth;
    canvas.height = host.clientHeight;
    const pen = canvas.getContext("2d");
    if (!pen || !city) return;
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.scale(1 / camera.pixel, -1 / camera.pixel);
    pen.translate(-camera.x, -camera.y);
    const { nodes, edges } = city;
    for (let id = 0; id < edges.count; id++) {
      pen.moveTo(at(nodes.x, at(edges.u, id)), at(nodes.y, at(edges.u, id)));
      pen.lineTo(at(nodes.x, at(edges.v, id)), at(nodes.y, at(edges.v, id)));
    }
    pen.lineWidth = camera.pixel;
    pen.stroke();
  };
  return {
    show(next) {
      city = next;
      draw();
    },
    update() {},
    camera: () => camera,
    setCamera(next) {
      camera = next;
      draw();
    },
    picture: () => toPng(canvas),
    dispose: () => canvas.remove(),
  };
};
