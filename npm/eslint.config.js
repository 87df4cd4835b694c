// Run from the project's root.
import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    {
        languageOptions: {globals: globals.browser},
        rules: {eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error'},
    },
    {files: ['verify/**'], languageOptions: {globals: globals.node}},
    {
        // Plain scripts, since a page on disk cannot load modules. tsc checks their names.
        files: ['docs/playground/**', 'src/**'],
        languageOptions: {sourceType: 'script'},
        rules: {'no-undef': 'off', 'no-unused-vars': ['error', {vars: 'local'}]},
    },
];
