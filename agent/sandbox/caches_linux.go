package sandbox

import (
	"os"
	"path/filepath"
)

// cacheVariables maps each variable that moves a tool's cache to a folder in the private cache.
// The user's own caches stay read-only: unconfined programs run what is in them.
var cacheVariables = [][2]string{
	{"XDG_CACHE_HOME", "."},
	{"GOCACHE", "go-build"},
	{"GOPATH", "go"},
	{"GOMODCACHE", "go/pkg/mod"},
	{"npm_config_cache", "npm"},
	{"npm_config_store_dir", "pnpm-store"},
	{"YARN_CACHE_FOLDER", "yarn"},
	{"YARN_GLOBAL_FOLDER", "yarn-global"},
	{"BUN_INSTALL_CACHE_DIR", "bun"},
	{"PIP_CACHE_DIR", "pip"},
	{"UV_CACHE_DIR", "uv"},
	{"CARGO_HOME", "cargo"},
	{"GRADLE_USER_HOME", "gradle"},
	{"NUGET_PACKAGES", "nuget"},
}

// cacheSettings maps files in the home to where a moved tool looks for them.
var cacheSettings = [][2]string{
	{".cargo/config.toml", "cargo/config.toml"},
	{".cargo/config", "cargo/config"},
	{".gradle/gradle.properties", "gradle/gradle.properties"},
	{".gradle/init.gradle", "gradle/init.gradle"},
	{".cache/ms-playwright", "ms-playwright"},
}

// moveCaches points build tools at the private cache, and gives the variables that do so. It runs
// inside the sandbox, since commands can plant links in that folder.
func moveCaches(cacheDir string) []string {
	for _, setting := range cacheSettings {
		own, link := filepath.Join(os.Getenv("HOME"), setting[0]), filepath.Join(cacheDir, setting[1])
		if _, err := os.Stat(own); err == nil && os.MkdirAll(filepath.Dir(link), 0o700) == nil {
			_ = os.Symlink(own, link) // it may be there from an earlier resident
		}
	}
	variables := []string{"MAVEN_ARGS=-Dmaven.repo.local=" + filepath.Join(cacheDir, "maven")}
	for _, variable := range cacheVariables {
		variables = append(variables, variable[0]+"="+filepath.Join(cacheDir, variable[1]))
	}
	return variables
}
