/* The words for images and samplers. */
#ifndef HARNESS_KERNEL_FILES_IMAGES_H
#define HARNESS_KERNEL_FILES_IMAGES_H

#include "kernel_files/reader.h"

/* Reads the image_ properties, and sets the axes from them. */
struct clvet_image read_image_properties(struct reader *reader, struct contents *contents);

struct clvet_sampling read_sampler(struct reader *reader);

#endif
