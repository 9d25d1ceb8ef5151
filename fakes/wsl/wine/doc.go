// Package wine puts a fake machine's Windows side under Wine, so that Windows programs can run on it.
// Its drives are Wine's drives, and the Windows build of the fake wsl.exe lies in System32.
package wine
