// The interpreter's streams are the standard ones, with a tap on each.
#include "driver/transcript.h"

#include "support/map.h"
#include "support/process.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 64 << 10 };

void add_to_digest(Digest *digest, const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++)
    digest->hash = hash_combine(digest->hash, (unsigned char)bytes[i]);
  digest->length += length;
}

void keep_more_input(Transcript *transcript) {
  Buffer *kept = &transcript->kept_input;
  buffer_reserve(kept, READ_SIZE);
  ssize_t count = read(STDIN_FILENO, kept->bytes + kept->length, READ_SIZE);
  if (count > 0) kept->length += (size_t)count;
  transcript->has_input_ended = count == 0 || (count < 0 && errno != EINTR);
}

static size_t serve_input(void *owner, char *bytes, size_t size) {
  Transcript *transcript = owner;
  Buffer *kept = &transcript->kept_input;
  if (transcript->served > MOST_KEPT_INPUT && transcript->served == kept->length) {
    transcript->is_incomplete = true;
    transcript->served = kept->length = 0;
  }
  while (transcript->served == kept->length && !transcript->has_input_ended)
    keep_more_input(transcript);
  if (size > kept->length - transcript->served) size = kept->length - transcript->served;
  memcpy(bytes, kept->bytes + transcript->served, size);
  transcript->served += size;
  return size;
}

// NOLINTNEXTLINE(readability-non-const-parameter): both directions have one type
static size_t pass_output_on(void *owner, char *bytes, size_t size) {
  Transcript *transcript = owner;
  add_to_digest(&transcript->printed, bytes, size);
  write_all(STDOUT_FILENO, bytes, size); // like a compiled program, it goes on after a failure
  return size;
}

void open_transcript(Transcript *transcript) {
  struct stat status;
  *transcript = (Transcript){.input_start = lseek(STDIN_FILENO, 0, SEEK_CUR)};
  transcript->is_input_a_file = fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode);
  transcript->reader = (StreamTap){serve_input, transcript};
  transcript->writer = (StreamTap){pass_output_on, transcript};
  transcript->input = transcript->is_input_a_file ? stdin : open_tap(&transcript->reader, "r");
  transcript->output = open_tap(&transcript->writer, "w");
  if (!transcript->input || !transcript->output) out_of_memory();
  if (isatty(STDOUT_FILENO)) setvbuf(transcript->output, nullptr, _IOLBF, BUFSIZ);
}

void close_transcript(Transcript *transcript) {
  fclose(transcript->output);
  if (!transcript->is_input_a_file) fclose(transcript->input);
  buffer_free(&transcript->kept_input);
}
