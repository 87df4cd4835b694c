// One small scene that every engine can draw, and whose depth is known exactly.
export const WIDTH = 96, HEIGHT = 64;
export const EYE = [0, 4, 0], TARGET = [3, 2, -20], FOVY = 60, NEAR = 0.5, FAR = 300;
export const ORTHO_HEIGHT = 24, FLOOR_SIZE = 240;
export const SKY = [0.25, 0.45, 0.8], FLOOR = [0.3, 0.35, 0.2];

// Upright squares that face +Z. Colours are sRGB. `kind` is how one gets to its place.
export const PANELS = [
    {at: [-4, 3, -12], size: 5, color: [0.8, 0.2, 0.1], kind: 'lit'},
    {at: [3, 6, -30], size: 10, color: [0.1, 0.1, 0.1], kind: 'instanced'},
    {at: [11, 3, -18], size: 6, color: [0.9, 0.9, 0.9], kind: 'skinned'},
    {at: [28, 12, -60], size: 22, color: [0.1, 0.6, 0.3], kind: 'plain'},
];
export const VEIL = {at: [2, 4, -10], size: 7, color: [0.7, 0.5, 0.2], alpha: 0.5};

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const unit = v => v.map(part => part / Math.hypot(...v));
const ahead = unit(TARGET.map((part, i) => part - EYE[i]));
const right = unit([-ahead[2], 0, ahead[0]]);
const up = [-right[2] * ahead[1], right[2] * ahead[0] - right[0] * ahead[2], right[0] * ahead[1]];

/** The camera, as flags of the command. */
export function cameraFlags(ortho) {
    if (!ortho) {
        return ['--eye', EYE, '--target', TARGET, '--fovy', FOVY, '--near', NEAR, '--far', FAR];
    }
    const axes = [right, up, ahead.map(part => -part)], half = ORTHO_HEIGHT / 2;
    return [
        '--view', [...[0, 1, 2].flatMap(i => [...axes.map(axis => axis[i]), 0]), ...axes.map(axis => -dot(axis, EYE)), 1],
        '--projection', [HEIGHT / WIDTH / half, 0, 0, 0, 0, 1 / half, 0, 0, 0, 0, -2 / (FAR - NEAR), 0, 0, 0, -(FAR + NEAR) / (FAR - NEAR), 1],
    ];
}

function hits(x, y, ortho, panels, floorSize) {
    const scale = (ortho ? ORTHO_HEIGHT : 2 * Math.tan(FOVY * Math.PI / 360)) / HEIGHT;
    const aside = right.map((part, i) => scale * ((x - WIDTH / 2) * part + (HEIGHT / 2 - y) * up[i]));
    const origin = EYE.map((part, i) => part + (ortho ? aside[i] : 0));
    const step = ahead.map((part, i) => part + (ortho ? 0 : aside[i]));
    return [{at: [0, 0, 0], size: floorSize, axis: 1}, ...panels].map(({at, size, axis = 2}) => {
        const depth = (at[axis] - origin[axis]) / step[axis];
        const isInside = at.every((part, i) => Math.abs(origin[i] + depth * step[i] - part) < size / 2);
        return depth > NEAR && isInside ? depth : Infinity;
    });
}

/** View depth, row by row from the top. It is NaN where a rasteriser might round either way. */
export function depths(ortho, panels = PANELS, floorSize = FLOOR_SIZE) {
    const nearest = (x, y) => {
        const all = hits(x, y, ortho, panels, floorSize), depth = Math.min(...all);
        return {depth, which: depth < Infinity ? all.indexOf(depth) : -1};
    };
    return Array.from({length: WIDTH * HEIGHT}, (_, i) => {
        const x = i % WIDTH + 0.5, y = Math.floor(i / WIDTH) + 0.5, {depth, which} = nearest(x, y);
        const isSure = [-0.1, 0.1].every(dx => [-0.1, 0.1].every(dy => nearest(x + dx, y + dy).which === which));
        return isSure ? depth : NaN;
    });
}

export const newCanvas = () =>
    document.body.appendChild(Object.assign(document.createElement('canvas'), {width: WIDTH, height: HEIGHT}));

/** RGBA codes. Call it in the task that drew them. */
export function codesOf(canvas) {
    const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
    context.drawImage(canvas, 0, 0);
    return [...context.getImageData(0, 0, WIDTH, HEIGHT).data];
}
