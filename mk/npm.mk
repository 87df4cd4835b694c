# The npm package, the playground's generated script, and their tests. All but that script need
# Node.js 20 or later, with npm.
NODE_MODULES := npm/node_modules/.package-lock.json
NODE_BIN := $(abspath npm/node_modules/.bin)
NPM_STAGE := $(BUILD)/npm
NPM_TARBALL = $(BUILD)/fogmath-$(VERSION).tgz
NPM_TEMPLATES := npm/templates.sh $(wildcard npm/templates/*.json) $(BUILD)/fogmath
NPM_SHADERS := $(addprefix include/fogmath/shaders/fogmath.,glsl hlsl wgsl gdshaderinc)

$(NODE_MODULES): npm/package-lock.json
	$(say) install npm/node_modules
	cd npm && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

# tsc checks the source as it writes the types.
$(NPM_STAGE)/index.d.ts: $(wildcard npm/src/*.js) npm/package.json npm/tsconfig.json docs/npm.md \
    $(NPM_TEMPLATES) $(NPM_SHADERS) $(NODE_MODULES)
	$(say) stage $(@D)
	rm -rf $(@D) && mkdir -p $(@D)/shaders
	cp npm/src/*.js npm/package.json npm/tsconfig.json LICENSE $(@D)
	cp docs/npm.md $(@D)/README.md
	cp $(NPM_SHADERS) $(@D)/shaders
	sh npm/templates.sh $(BUILD)/fogmath glsl wgsl >$(@D)/templates.js
	for file in $(NPM_SHADERS); do \
	    printf '/** @type {string} */\nexport const %s = `' "$${file##*.}"; \
	    sed 's/[`$$\\]/\\&/g' "$$file"; echo '`;'; \
	done >$(@D)/index.js
	ln -s $(abspath npm/node_modules) $(@D)/node_modules
	$(NODE_BIN)/tsc --project $(@D)

.PHONY: npm-package
npm-package: $(NPM_STAGE)/index.d.ts ## write build/fogmath-VERSION.tgz, for three.js and Babylon.js
	cd $(NPM_STAGE) && npm pkg set version=$(VERSION) && npm pkg delete devDependencies
	cd $(NPM_STAGE) && npm pack --silent --pack-destination $(abspath $(BUILD)) >/dev/null
	$(say) wrote $(NPM_TARBALL)

# They install the tarball in a scratch folder, and drive one Chromium at a time.
.PHONY: test-npm
test-npm: npm-package ## run the package, the engines' own fog and the playground in Chromium
	FOGMATH=$(abspath $(BUILD)/fogmath) FOGMATH_BUILD=$(abspath $(BUILD)) \
	    FOGMATH_TARBALL=$(abspath $(NPM_TARBALL)) FOGMATH_BROWSER='$(CHROMIUM)' \
	    node --test --test-concurrency=1 --test-reporter=spec $(or $(FILES),$(wildcard verify/npm/*_test.js))

# A page opened from disk cannot load modules, so the playground gets the package's as one script.
$(BUILD)/playground.js: npm/src/settings.js npm/src/bake.js $(NPM_TEMPLATES)
	$(say) write $@
	sh npm/templates.sh $(BUILD)/fogmath glsl hlsl wgsl godot >$@.templates
	{ echo '// Written by `make shaders`, from npm/templates and npm/src.'; \
	  echo 'const fogmath = (() => {'; \
	  sed -e '/^import /d' -e '/@import /d' -e 's/^export //' $@.templates $(filter npm/src/%,$^); \
	  echo 'return {bake, linear, templateText};'; echo '})();'; } >$@

.PHONY: playground lint-npm
shaders: playground
playground: $(BUILD)/playground.js
	cp $< docs/playground/fogmath.js

CHECK_SCRIPTS := $(NODE_BIN)/tsc --strict --checkJs --noEmit --skipLibCheck --target es2022

lint-npm: $(NPM_STAGE)/index.d.ts $(BUILD)/playground.js ## run ESLint and tsc on the JavaScript
	cmp $(BUILD)/playground.js docs/playground/fogmath.js || { echo 'run make shaders' >&2; exit 1; }
	$(NODE_BIN)/eslint --config npm/eslint.config.js npm/src docs/playground verify/npm \
	    src/runners/builtins/webgpu.js
	$(CHECK_SCRIPTS) docs/playground/*.js
	$(CHECK_SCRIPTS) npm/node_modules/@webgpu/types/dist/index.d.ts src/runners/builtins/webgpu.js
