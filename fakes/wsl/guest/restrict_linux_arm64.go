package guest

// olderRefusals is empty: arm64 has only the calls that take a folder.
var olderRefusals map[int32]refusal
