// The fog in the shaders of Babylon's Standard and PBR materials.
import {Constants} from '@babylonjs/core/Engines/constants.js';
import {MaterialPluginBase} from '@babylonjs/core/Materials/materialPluginBase.js';

import {GAINS, fogs, shaderText} from './fog.js';

/** @import {AbstractMesh, MaterialDefines, PBRMaterial, Scene, StandardMaterial, SubMesh} from '@babylonjs/core' */

/** @type {Record<number, number[]>} */
const GAIN_BY_MODE = {
    [Constants.ALPHA_ADD]: GAINS.adds,
    [Constants.ALPHA_SUBTRACT]: GAINS.adds,
    [Constants.ALPHA_ONEONE]: GAINS.adds,
    [Constants.ALPHA_ONEONE_ONEONE]: GAINS.adds,
    [Constants.ALPHA_ONEONE_ONEZERO]: GAINS.adds,
    [Constants.ALPHA_MULTIPLY]: GAINS.multiplies,
};

// Babylon takes the power 2.2 for sRGB. Where a colour goes to the screen as it is, the fog is
// blended in the light that the screen shows, so that "#99b3cc" comes out as that.
const DEFINITIONS = `
uniform vec4 fog_axis_sky;
uniform vec4 fog_gain_shown;
uniform vec3 fog_clear_color;

vec3 fog_from_gamma(vec3 encoded) {
    return fog_gain_shown.w > 0.5 ? fog_srgb_decode_rgb(encoded) : toLinearSpace(encoded);
}

vec3 fog_to_gamma(vec3 light) {
    return fog_gain_shown.w > 0.5 ? fog_srgb_encode_rgb(light) : toGammaSpace(light);
}
`;

const SEGMENT = `fog_segment fog_here = fog_toward(vEyePosition.xyz, vPositionW - vEyePosition.xyz,
    fog_axis_sky.xyz, fog_axis_sky.w > 0.5);\n`;

/** @type {(encoded: string, alpha: string) => string} */
const fogged = (encoded, alpha) =>
    `fog_to_gamma(fog_over(vec4(fog_from_gamma(${encoded}), ${alpha}), fog_here, fog_gain_shown.xyz))`;

// The clear colour gets no image processing, but the fog over it must match the fog beside it.
const BLENDS = {
    standard: [`color.rgb = ${fogged('max(color.rgb, 0.0)', 'color.a')};`, ''],
    pbr: [`finalColor.rgb = toLinearSpace(${fogged('toGammaSpace(max(finalColor.rgb, 0.0))', 'finalColor.a')});`, ''],
    clear: ['color.rgb = fog_to_gamma(fog_own_color(fog_here));', `
#ifdef IMAGEPROCESSINGPOSTPROCESS
color.rgb = mix(color.rgb, fog_clear_color, fog_here.transmittance);
#else
vec3 fog_clipped = fog_gain_shown.w * max(fog_own_color(fog_here) - 1.0, 0.0);
color.rgb = fog_to_gamma(mix(fog_from_gamma(min(color.rgb, 1.0)) + fog_clipped,
    fog_from_gamma(fog_clear_color), fog_here.transmittance));
#endif
`],
};

/** Babylon cannot take a plugin out of a material, so this one does nothing in a scene without fog. */
export class FogPlugin extends MaterialPluginBase {
    /**
     * @param {StandardMaterial | PBRMaterial} material
     * @param {keyof typeof BLENDS} kind
     */
    constructor(material, kind) {
        super(material, 'fogmath', 1000, {FOGMATH: 0, FOGMATH_CLEAR_COLOR: false}, false);
        this.material = material;
        this.kind = kind;
        this.doNotSerialize = true;
        this.registerForExtraEvents = true;
        this._pluginManager._addPlugin(this);
        this._enable(true);
    }

    getClassName() {
        return 'FogmathPlugin';
    }

    /** @param {MaterialDefines} defines @param {Scene} scene @param {AbstractMesh} mesh */
    prepareDefines(defines, scene, mesh) {
        const fog = fogs.get(scene);
        const isFogged = fog && mesh.applyFog && this.material.fogEnabled &&
            !(mesh.infiniteDistance && fog.settings.sky === 'clear');
        defines.FOGMATH = isFogged ? fog.template + 1 : 0;
        defines.FOGMATH_CLEAR_COLOR = this.kind === 'clear';
    }

    getUniforms() {
        return {externalUniforms: ['fog_numbers', 'fog_axis_sky', 'fog_gain_shown', 'fog_clear_color']};
    }

    /** @param {string} stage */
    getCustomCode(stage) {
        const template = fogs.get(this.material.getScene())?.template;
        const guarded = (/** @type {string} */ code) => `#if FOGMATH > 0\n${code}\n#endif\n`;
        const [beforeFog, last] = BLENDS[this.kind];
        return stage === 'vertex' ? null : {
            CUSTOM_FRAGMENT_DEFINITIONS: guarded(template === undefined ? '' : shaderText(template, 'glsl') + DEFINITIONS),
            CUSTOM_FRAGMENT_BEFORE_FOG: guarded(SEGMENT + beforeFog),
            CUSTOM_FRAGMENT_BEFORE_FRAGCOLOR: guarded(last),
        };
    }

    /** @param {unknown} _buffer @param {Scene} scene @param {unknown} _engine @param {SubMesh} subMesh */
    hardBindForSubMesh(_buffer, scene, _engine, subMesh) {
        const fog = fogs.get(scene), {effect} = subMesh, mesh = subMesh.getMesh(), {material} = this;
        if (!fog || !effect) {
            return;
        }
        const view = scene.getViewMatrix().m;
        const ahead = scene.getProjectionMatrix().m[15] * (scene.useRightHandedSystem ? -1 : 1);
        const mode = material.needAlphaBlendingForMesh(mesh) ? material.alphaMode : -1;
        const [x, y, z] = GAIN_BY_MODE[mode] ?? GAINS.covers;
        const {applyByPostProcess, toneMappingEnabled} = material.imageProcessingConfiguration;
        effect.setFloatArray4('fog_numbers', fog.numbers);
        effect.setFloat4('fog_axis_sky', ahead * view[2], ahead * view[6], ahead * view[10],
            Number(mesh.infiniteDistance || this.kind === 'clear'));
        effect.setFloat4('fog_gain_shown', x, y, z, Number(!applyByPostProcess && !toneMappingEnabled));
        effect.setColor3('fog_clear_color', scene.clearColor);
    }
}
