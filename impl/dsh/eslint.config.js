// Run from the top of the repository, so that it reaches the harness's driver and the fixtures too.
import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'

export default defineConfig(
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly', Buffer: 'readonly' } } },
  { files: ['**/*.ts'], extends: [ts.configs.strictTypeChecked], languageOptions: { parserOptions: { projectService: true } } },
)
