// The stage in PlayCanvas, with its own fog.
import * as pc from 'playcanvas';

import * as stage from '../stage.js';

let app;

function panel({at, size, color}, tilt = 90) {
    const material = Object.assign(new pc.StandardMaterial(), {diffuse: pc.Color.BLACK, emissive: new pc.Color(...color)});
    material.update();
    const entity = new pc.Entity();
    entity.addComponent('render', {type: 'plane', material});
    entity.setLocalScale(size, 1, size);
    entity.setEulerAngles(tilt, 0, 0);
    entity.setPosition(...at);
    app.root.addChild(entity);
}

window.engine = {
    start(variant) {
        app = new pc.Application(stage.newCanvas(), {graphicsDeviceOptions: {antialias: false}});
        return variant;
    },

    open() {
        [...app.root.children].forEach(child => child.destroy());
        app.scene.fog.type = pc.FOG_NONE;
        const camera = new pc.Entity();
        camera.addComponent('camera', {fov: stage.FOVY, nearClip: stage.NEAR, farClip: stage.FAR, clearColor: new pc.Color(...stage.SKY)});
        camera.setPosition(...stage.EYE);
        camera.lookAt(...stage.TARGET);
        app.root.addChild(camera);
        stage.PANELS.forEach(each => panel(each));
        panel({at: [0, 0, 0], size: stage.FLOOR_SIZE, color: stage.FLOOR}, 0);
    },

    ownFog({type, color, ...numbers}) {
        Object.assign(app.scene.fog, {type: pc[type], color: new pc.Color().fromString(color), ...numbers});
    },

    frame() {
        app.update(0);
        app.render();
        return stage.codesOf(app.graphicsDevice.canvas);
    },
};
