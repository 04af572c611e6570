// Audio, feature, list and model files. Opt-in, since it links libraries: use the target sayso::io.
#pragma once

#include "sayso/io/audio_file.hpp"
#include "sayso/io/built_in_world.hpp"
#include "sayso/io/feature_file.hpp"
#include "sayso/io/input_file.hpp"
#include "sayso/io/list.hpp"
#include "sayso/io/model_file.hpp"
#include "sayso/io/model_reader.hpp"
#include "sayso/io/output_file.hpp"
#include "sayso/io/read_options.hpp"
#include "sayso/io/recording_file.hpp"
#include "sayso/io/resample.hpp"
#include "sayso/io/speaker_file.hpp"
#include "sayso/io/table_reader.hpp"
#include "sayso/io/table_row.hpp"
