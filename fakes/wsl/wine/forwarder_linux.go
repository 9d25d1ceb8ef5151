package wine

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
)

// forwarder builds a DLL with no code, whose one export is another DLL's function.
func forwarder(name, export, target string) []byte {
	const (
		page       = 0x1000
		peOffset   = 0x40
		pe32Plus   = 0x20b
		directory  = 40
		tablesSize = 4 + 4 + 2
	)
	// The only section has the export directory, three tables of one entry, and the strings.
	functions, names, ordinals := uint32(page+directory), uint32(page+directory+4), uint32(page+directory+8)
	nameAt := uint32(page + directory + tablesSize)
	exportAt := nameAt + uint32(len(name)) + 1
	targetAt := exportAt + uint32(len(export)) + 1
	exports := pack([directory / 4]uint32{3: nameAt, 1, 1, 1, functions, names, ordinals}, targetAt, exportAt, uint16(0),
		[]byte(name+"\x00"+export+"\x00"+target+"\x00"))

	optional := pe.OptionalHeader64{
		Magic: pe32Plus, ImageBase: 0x1_8000_0000, SectionAlignment: page, FileAlignment: page,
		MajorOperatingSystemVersion: 6, MajorSubsystemVersion: 6, SizeOfImage: 2 * page, SizeOfHeaders: page,
		Subsystem: pe.IMAGE_SUBSYSTEM_WINDOWS_CUI, DllCharacteristics: pe.IMAGE_DLLCHARACTERISTICS_NX_COMPAT, NumberOfRvaAndSizes: 16,
	}
	optional.DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_EXPORT] = pe.DataDirectory{VirtualAddress: page, Size: uint32(len(exports))}
	headers := pack([peOffset]byte{'M', 'Z', 0x3c: peOffset}, []byte("PE\x00\x00"),
		pe.FileHeader{
			Machine: pe.IMAGE_FILE_MACHINE_AMD64, NumberOfSections: 1, SizeOfOptionalHeader: uint16(binary.Size(optional)),
			Characteristics: pe.IMAGE_FILE_EXECUTABLE_IMAGE | pe.IMAGE_FILE_LARGE_ADDRESS_AWARE | pe.IMAGE_FILE_DLL,
		},
		optional,
		pe.SectionHeader32{
			Name: [8]byte{'.', 'e', 'd', 'a', 't', 'a'}, VirtualSize: page, VirtualAddress: page, SizeOfRawData: page, PointerToRawData: page,
			Characteristics: pe.IMAGE_SCN_CNT_INITIALIZED_DATA | pe.IMAGE_SCN_MEM_READ,
		})
	image := make([]byte, 2*page)
	copy(image, headers)
	copy(image[page:], exports)
	return image
}

func pack(values ...any) []byte {
	var packed bytes.Buffer
	for _, value := range values {
		_ = binary.Write(&packed, binary.LittleEndian, value) // Each has a fixed size.
	}
	return packed.Bytes()
}
