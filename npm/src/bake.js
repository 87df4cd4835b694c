// From settings to a shader and its numbers. The rows are those of `fogmath shader --uniforms`.
import {LAWS, PHASES, PROFILES, SHAPES, readSettings, refuse} from './settings.js';
import {PARAGRAPHS, TEMPLATES} from './templates.js';

/** @import {Color, Layer, Light, Medium, Settings, Vector, Volume} from './settings.js' */

/** @type {(encoded: number) => number} */
const decode = encoded =>
    (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);

/** @type {(color: Color, strength?: number) => number[]} */
export function linear(color, strength = 1) {
    const parts = typeof color === 'string'
        ? [1, 3, 5].map(at => decode(parseInt(color.slice(at, at + 2), 16) / 255))
        : typeof color === 'number' ? [color, color, color] : color;
    return parts.map(part => part * strength);
}

/** @type {(degrees: number) => number} */
const radians = degrees => degrees * Math.PI / 180;

/** @type {(a: Vector, b: Vector) => number[]} */
const cross = (a, b) => [1, 2, 0].map(i => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);

/** @type {(medium: Medium) => number[]} */
const profileRow = ({density = 1, falloff = 0, base = 0, profile = 'exponential'}) =>
    [density, falloff, base, PROFILES.indexOf(profile)];

/** @type {(layer: Layer, scene: Settings) => number[]} */
const layerRows = (layer, {extinction = 1, albedo = 1, anisotropy = 0}) => [
    ...profileRow(layer),
    ...linear(layer.extinction ?? extinction), PHASES.indexOf(layer.phase ?? PHASES[0]),
    ...linear(layer.color === undefined ? layer.albedo ?? albedo : 0), layer.anisotropy ?? anisotropy,
    ...linear(layer.color ?? layer.emission ?? 0), 0,
];

/** @type {(light: Light) => number[]} */
const lightRows = ({position, radius = 0, color = 1, intensity, angle = 180, ...spot}) => [
    ...position, radius,
    ...linear(color, intensity), Math.cos(radians(angle)),
    ...spot.direction ?? [0, -1, 0], Math.cos(radians(spot.inner_angle ?? angle)),
];

/**
 * A volume's axes in the world. It is turned about Z, then X, then Y.
 * @type {(volume: Volume) => Vector[]}
 */
function axesOf({transform, rotation = [0, 0, 0]}) {
    if (transform) {
        return [0, 4, 8].map(at => transform.slice(at, at + 3));
    }
    const [[sx, cx], [sy, cy], [sz, cz]] =
        rotation.map(radians).map(angle => [Math.sin(angle), Math.cos(angle)]);
    return [
        [cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz],
        [sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz],
        [sy * cx, -sx, cy * cx],
    ];
}

/** @type {(volume: Volume, index: number) => number[]} */
function volumeRows(volume, index) {
    const {position = [0, 0, 0], size = [2, 2, 2], extinction = 1, albedo = 1, emission = 0} = volume;
    const axes = axesOf(volume);
    const normals = [1, 2, 0].map(i => cross(axes[i], axes[(i + 1) % 3]));
    const determinant = normals[0].reduce((sum, part, i) => sum + part * axes[0][i], 0);
    if (!(Math.abs(determinant) > 1e-30)) {
        refuse(`volumes[${index}].transform`, 'must have an inverse');
    }
    return [
        ...volume.transform?.slice(12, 15) ?? position, SHAPES.indexOf(volume.shape),
        ...normals.flatMap((normal, i) => [...normal.map(part => part / determinant), size[i]]),
        ...profileRow(volume),
        ...linear(extinction), volume.soft_edge ?? 0,
        ...linear(albedo), volume.edge_fade ?? 0,
        ...linear(emission), -1,
    ];
}

/**
 * Under the exp law, the keys at the top of a scene are its first layer.
 * @param {unknown} given
 */
function listsOf(given) {
    const settings = readSettings(given);
    const {law = 'exp', density, falloff, base, profile, layer = [], lights = []} = settings;
    const first = law === 'exp' && density !== undefined ? [{density, falloff, base, profile}] : [];
    return {
        settings,
        radius: settings.planet_radius === 'inf' ? Infinity : settings.planet_radius ?? Infinity,
        layer: /** @type {Layer[]} */ ([...first, ...layer]),
        lights,
        volumes: settings.volumes?.filter(volume => volume.visible !== false) ?? [],
    };
}

const ROOMS = TEMPLATES.map(template => listsOf(template.scene));
const LISTS = /** @type {const} */ (['layer', 'lights', 'volumes']);

/**
 * The first template, and so the cheapest, that has room for a scene and has its kinds of layer.
 * @param {ReturnType<typeof listsOf>} scene
 */
function chooseTemplate(scene) {
    const isRound = scene.radius < Infinity;
    let fitting = ROOMS.filter(room => room.radius < Infinity === isRound && scene.layer.every(
        ({profile, phase}) => room.layer.length > 1 ||
            ((profile ?? PROFILES[0]) === PROFILES[0] && (phase ?? PHASES[0]) === PHASES[0])));
    for (const key of LISTS) {
        const most = Math.max(...fitting.map(room => room[key].length));
        fitting = fitting.filter(room => room[key].length >= scene[key].length);
        if (fitting.length === 0) {
            refuse(key, `may hold ${most} here${key === 'layer' ? ', with that of density' : ''}` +
                `${isRound ? ', on a planet' : ''}; \`fogmath shader --scene\` bakes more`);
        }
    }
    return ROOMS.indexOf(fitting[0]);
}

/** @type {<T>(items: readonly T[], room: readonly T[], blank: T) => T[]} */
const padded = (items, room, blank) => room.map((_, i) => items[i] ?? blank);

/**
 * @param {unknown} given Settings, which are checked.
 * @returns {{settings: Settings, template: number, numbers: Float32Array}}
 */
export function bake(given) {
    const scene = listsOf(given);
    const template = chooseTemplate(scene);
    const {settings} = scene, room = ROOMS[template];
    const {law = 'exp', color = '#ffffff', sun = {direction: [0, 1, 0], irradiance: 0}} = settings;
    const numbers = Float32Array.from([
        ...settings.up ?? [0, 1, 0], settings.start ?? 0,
        ...linear(settings.color_linear ?? color), settings.anisotropy ?? 0,
        ...sun.direction, Number(settings.shadows ?? true),
        ...linear(sun.color ?? 1, sun.irradiance), Math.min(scene.radius, 1e19),
        law === 'exp' ? 0 : settings.density ?? 0, settings.end ?? 0, settings.max_opacity ?? 1,
        LAWS.indexOf(law),
        ...padded(scene.layer, room.layer, {density: 0}).flatMap(each => layerRows(each, settings)),
        ...padded(scene.lights, room.lights, {position: [0, 0, 0], radius: 1e6, intensity: 0})
            .flatMap(lightRows),
        ...padded(scene.volumes, room.volumes, {shape: 'world', density: 0}).flatMap(volumeRows),
    ]);
    return {settings, template, numbers};
}

/**
 * A template's text, which defines fog_baked_segment and declares the uniform fog_numbers.
 * @type {(template: number, language: string) => string}
 */
export const templateText = (template, language) =>
    TEMPLATES[template].code[language].map(index => PARAGRAPHS[index]).join('\n\n') + '\n';
