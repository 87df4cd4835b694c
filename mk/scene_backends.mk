# The scene kernels on the back ends that this processor may lack: NEON under qemu, and AVX-512
# through SIMDe.
SCENE_RUNNER := verify/accuracy/tools/scene_runner.c verify/accuracy/scene_backends.c \
    verify/include/wild_scenes.c src/scene/kernels.c

$(BUILD)/scene-runners/neon: SCENE_CC = $(ARM_CC) -static -O2
$(BUILD)/scene-runners/avx512: SCENE_CC = gcc -O1 -mavx2 -mfma -Wno-psabi \
    -include verify/accuracy/tools/emulated_avx512.h

$(BUILD)/scene-runners/%: $(SCENE_RUNNER) verify/include/wild_scenes.h $(C_HEADERS)
	@mkdir -p $(@D)
	$(say) compile $@
	$(SCENE_CC) -std=gnu11 $(WARNINGS) -Iinclude -Isrc -Iverify $(SCENE_RUNNER) -lm -o $@

.PHONY: test-elsewhere test-scenes-neon test-scenes-avx512
test-elsewhere: test-builds test-avx512 test-scenes-avx512 test-scenes-neon test-portability ## run all the tests for other compilers and processors

test-scenes-neon: $(BUILD)/scene-runners/neon ## run the scene kernels on NEON, under qemu
	qemu-aarch64 $< neon 12

test-scenes-avx512: $(BUILD)/scene-runners/avx512 ## run them on AVX-512, through SIMDe
	$< avx512 40
