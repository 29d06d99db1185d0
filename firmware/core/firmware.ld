/* The layout that arduino/bb_host.h describes. The regions have room to spare, so that the linker
 * finishes and the build can say by how much a sketch is too big. */
ENTRY (_start)

/* Brings in arduino/doubles.c, even if only the C library needs it. */
EXTERN (__adddf3)

MEMORY
{
  flash (rx) : ORIGIN = 0x1f800000, LENGTH = 8M
  ram (rw) : ORIGIN = 0x20000000, LENGTH = 256M
}

/* Only the tables for unwinding name these types, and the stack is never unwound. */
PROVIDE (__gxx_personality_v0 = 0);
PROVIDE (_ZTVN10__cxxabiv117__class_type_infoE = 0);
PROVIDE (_ZTVN10__cxxabiv120__si_class_type_infoE = 0);
PROVIDE (_ZTVN10__cxxabiv121__vmi_class_type_infoE = 0);
PROVIDE (_ZTVN10__cxxabiv116__enum_type_infoE = 0);
PROVIDE (_ZTVN10__cxxabiv119__pointer_type_infoE = 0);
PROVIDE (_ZTIb = 0);
PROVIDE (_ZTIc = 0);
PROVIDE (_ZTIi = 0);
PROVIDE (_ZTIj = 0);
PROVIDE (_ZTIl = 0);
PROVIDE (_ZTIm = 0);
PROVIDE (_ZTIf = 0);
PROVIDE (_ZTId = 0);
PROVIDE (_ZTIPc = 0);
PROVIDE (_ZTIPKc = 0);

SECTIONS
{
  .text : ALIGN (16)
  {
    KEEP (*(.bb_header))
    *(.text .text.*)
    . = ALIGN (16);
    __text_end = .;
  } > flash

  .rodata : ALIGN (16)
  {
    *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro .data.rel.ro.* .got .got.*)
    . = ALIGN (16);
    __init_array_start = .;
    KEEP (*(.preinit_array))
    KEEP (*(SORT_BY_INIT_PRIORITY (.init_array.*)))
    KEEP (*(.init_array))
    __init_array_end = .;
    . = ALIGN (16);
  } > flash

  .tdata : ALIGN (16)
  {
    __tls_source = .;
    *(.tdata .tdata.*)
    . = ALIGN (16);
  } > flash
  .tbss : ALIGN (16)
  {
    *(.tbss .tbss.* .tcommon)
    . = ALIGN (16);
  } > flash
  __tdata_size = SIZEOF (.tdata);
  __tls_size = SIZEOF (.tdata) + SIZEOF (.tbss);

  .rtc : ALIGN (16)
  {
    __rtc_start = .;
    *(.rtc.data .rtc.data.*)
    . = ALIGN (16);
    __rtc_end = .;
  } > ram AT > flash
  __rtc_source = LOADADDR (.rtc);

  .data : ALIGN (16)
  {
    __data_start = .;
    *(.data .data.* .sdata .sdata.*)
    . = ALIGN (16);
    __data_end = .;
  } > ram AT > flash
  __data_source = LOADADDR (.data);

  .noinit (NOLOAD) : ALIGN (16)
  {
    *(.noinit .noinit.*)
    . = ALIGN (16);
  } > ram AT > ram

  .bss (NOLOAD) : ALIGN (16)
  {
    __bss_start = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN (16);
    __bss_end = .;
  } > ram AT > ram

  __heap_start = __bss_end;
  __ram_end = ORIGIN (ram) + __ram_size;

  /DISCARD/ : { *(.eh_frame .eh_frame_hdr .gcc_except_table* .fini_array .fini_array.* .note .note.* .comment) }
}
