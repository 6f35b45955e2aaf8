#include "datfuzz/trace.hpp"

#include <gtest/gtest.h>

#include "datfuzz/text.hpp"

namespace datfuzz {
namespace {

std::string traceIn(std::string_view errors, std::string_view output = "", bool hasCrashed = false) {
  const std::optional<Trace> trace = findTrace(errors, output, false, hasCrashed);
  return trace ? trace->type + " @ " + trace->place() : "none";
}

TEST(Trace, ASanitizersPlaceIsTheLoadersFirstFrame) {
  EXPECT_EQ(traceIn("==1==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x7f\n"
                    "    #0 0x55 in strcpy (/bin/loader+0xb1) (BuildId: 12)\n"
                    "    #1 0x56 in Reader::name(char const*, int) /my src/reader.cpp:42:7\n"
                    "    #2 0x57 in main /my src/main.cpp:9:3\n"
                    "SUMMARY: AddressSanitizer: stack-buffer-overflow (/bin/loader+0xb1) in strcpy\n"),
            "AddressSanitizer: stack-buffer-overflow @ Reader::name (reader.cpp:42)");
  EXPECT_EQ(traceIn("src/loader.c:7:12: runtime error: division by zero\n"), "UndefinedBehaviorSanitizer @ loader.c:7");
}

TEST(Trace, EachLanguagesExceptionHasItsTypeAndPlace) {
  EXPECT_EQ(traceIn("Traceback (most recent call last):\n  File \"/a/load.py\", line 3, in read\n    x[9]\n"
                    "  File \"/usr/lib/python3.11/re.py\", line 1, in f\nIndexError: out of range\nbye\n"),
            "IndexError @ read (load.py:3)");
  EXPECT_EQ(traceIn("Exception in thread \"main\" java.lang.NumberFormatException: x\n"
                    "\tat java.base/java.lang.Integer.parseInt(Integer.java:6)\n\tat Load.main(Load.java:4)\n"),
            "java.lang.NumberFormatException @ Load.main (Load.java:4)");
  EXPECT_EQ(traceIn("Unhandled exception. System.FormatException: x\n   at Load.Main() in Load.cs:line 4\n"),
            "System.FormatException @ Load.Main (Load.cs:4)");
  EXPECT_EQ(traceIn("TypeError: x\n    at read (load.js:2:9)\n\nNode.js v18.1.0\n"), "TypeError @ read (load.js:2)");
  EXPECT_EQ(traceIn("thread 'main' panicked at src/main.rs:4:5:\nindex out of bounds\n"), "panic @ main.rs:4");
  EXPECT_EQ(traceIn("panic: runtime error: index\n\ngoroutine 1 [running]:\nmain.main()\n\t/a/load.go:8 +0x1d\n"),
            "panic @ load.go:8");
  EXPECT_EQ(traceIn("load.rb:7:in `read': undefined method (NoMethodError)\n"), "NoMethodError @ load.rb:7");
  EXPECT_EQ(traceIn("lua: load.lua:3: attempt to index\nstack traceback:\n"), "Lua error @ load.lua:3");
  EXPECT_EQ(traceIn("terminate called after throwing an instance of 'std::bad_alloc'\n"), "std::bad_alloc @ ");
}

TEST(Trace, ThreadSanitizersFramesHaveNoAddress) {
  EXPECT_EQ(traceIn("WARNING: ThreadSanitizer: data race (pid=7)\n  Write of size 4 at 0x55 by thread T1:\n"
                    "    #0 memset <null> (loader+0x5e) (BuildId: 12)\n"
                    "    #1 weld(int, int) /src/loader.cpp:12:9 (loader+0xd1) (BuildId: 12)\n"
                    "    #2 <null> <null> (libstdc++.so.6+0xd4)\n\n"
                    "  Previous write of size 4 at 0x55 by main thread:\n    #0 main /src/main.cpp:3 (loader+0xe1)\n"),
            "ThreadSanitizer: data race @ weld (loader.cpp:12)");
  const std::string bare = "WARNING: ThreadSanitizer: data race (pid=7)\n    #0 <null> <null> (loader+0xd1)\n";
  EXPECT_TRUE(findTrace(bare, "", false, false)->needsSymbols);
}

TEST(Trace, AStackOverflowIsInTheRecursionOrElseInTheInnermostFrame) {
  const std::string start = "RangeError: Maximum call stack size exceeded\n    at bounds (/a/load.js:9:15)\n";
  const std::string end = "    at Object.<anonymous> (/a/load.js:30:1)\n\nNode.js v20.1.0\n";
  EXPECT_EQ(traceIn(start + "    at load (/a/load.js:20:3)\n" + end), "RangeError @ bounds (load.js:9)");
  EXPECT_EQ(traceIn(start + "    at visit (/a/load.js:4:3)\n    at visit (/a/load.js:4:3)\n" + end),
            "RangeError @ visit (load.js:4)");
}

TEST(Trace, APersistentLoadersTraceNeedsNoRuntimesWords) {
  const char* const printed = "java.lang.IllegalStateException: x\n\tat a.Load.read(Load.java:4)\n";
  EXPECT_EQ(traceIn(printed), "none");
  EXPECT_EQ(traceIn(printed, "", true), "java.lang.IllegalStateException @ a.Load.read (Load.java:4)");
  EXPECT_EQ(traceIn("", printed, true), traceIn(printed, "", true));
}

TEST(Trace, AMessageOfSeveralLinesIsNotTheType) {
  EXPECT_EQ(traceIn("AssertionError [ERR_ASSERTION]: Expected values to be equal:\n\n5 !== 0\n\n"
                    "    at load (/a/load.js:4:3) {\n  code: 'ERR_ASSERTION'\n}\n\nNode.js v20.1.0\n"),
            "AssertionError [ERR_ASSERTION] @ load (load.js:4)");
  EXPECT_EQ(traceIn("note: x\nLoad$Failure: bad mesh\n3 in row 1\n\tat Load.read(Load.java:4)\n", "", true),
            "Load$Failure @ Load.read (Load.java:4)");
}

TEST(Trace, AWrappedExceptionIsBlamedOnItsCause) {
  const std::string java =
      "java.lang.RuntimeException: x\n\tat Load.main(Load.java:9)\nCaused by: java.lang.ArithmeticException: y\nz\n"
      "\tat Load.read(Load.java:4)\n\t... 1 more\n";
  EXPECT_EQ(traceIn(java, "", true), "java.lang.ArithmeticException @ Load.read (Load.java:4)");
  EXPECT_EQ(traceIn("Exception in thread \"main\" " + java), traceIn(java, "", true));
  EXPECT_EQ(traceIn("Error: x\n    at load (/a/load.js:9:3)\n    ... 2 lines matching cause stack trace ...\n"
                    "    at main (/a/load.js:20:1) {\n  [cause]: TypeError: y\n      at read (/a/load.js:4:3)\n}\n",
                    "", true),
            "TypeError @ read (load.js:4)");

  const std::string cause =
      "Traceback (most recent call last):\n  File \"load.py\", line 3, in read\nIndexError: y\n\n";
  const std::string last = "\nTraceback (most recent call last):\n  File \"load.py\", line 9, in load\nLoadError: x\n";
  const std::string wrapped = cause + "The above exception was the direct cause of the following exception:\n" + last;
  EXPECT_EQ(traceIn(wrapped), "IndexError @ read (load.py:3)");
  // `--refusal` looks at these lines, and names the exception that escaped.
  EXPECT_EQ(findTrace(wrapped, "", false, false)->lines.size(), 3U);
  EXPECT_EQ(traceIn(cause + "During handling of the above exception, another exception occurred:\n" + last),
            "LoadError @ load (load.py:9)");
}

TEST(Trace, WinesPlaceIsTheLoadersFirstFrame) {
  const char* const errors =
      "wine: Unhandled page fault on write access to 00 at address 2282D2EA5 (thread 0138), ...\n";
  EXPECT_EQ(traceIn(errors,
                    "Backtrace:\n=>0 0x2282d2ea5 strcpy+0x15(dst=*** Invalid address 0x01 ***\n"
                    "Internal symbol error: unable to access memory) [Z:\\msvcrt\\string.c:1321] in msvcrt (0x21fd10)\n"
                    "  1 0x1400015ce load+0x58(how=\"a in b\", p=0x00) [Z:\\src\\l.c:9] in l (0x21fd10)\nModules:\n"),
            "Wine: page fault @ load (l.c:9)");
  EXPECT_EQ(traceIn(errors, "Backtrace:\n=>0 0x1400015a1 in l (+0x15a1) (0x21fd10)\n"), "Wine: page fault @ l+0x15a1");
  EXPECT_EQ(traceIn(errors), "Wine: page fault @ address 2282D2EA5");
  EXPECT_EQ(traceIn("0170:err:virtual:virtual_setup_exception stack overflow 2000 bytes\n"), "Wine: stack overflow @ ");
  EXPECT_EQ(traceIn("Assertion failed: p!=0, file l.c, line 11\r\n"), "failed assertion @ l.c:11");
  EXPECT_EQ(traceIn("012c:err:winediag:nodrv_CreateWindow no driver could be loaded.\n"), "none");
}

TEST(Trace, ALogKeepsItsIndentationAndNoCommand) {
  EXPECT_EQ(printableLog("a\r\n\n    #0 b\n\tat c\n\t::d\x1B"), "a\n\n    #0 b\n\tat c\n\t<U+003A>:d<U+001B>\n");
}

TEST(Trace, ARefusalsMessageIsNoTrace) {
  for (const char* output : {"ERROR: bad version\n", "loader: runtime error: no such point\n", "ValueError: bad\n",
                             "==1==WARNING: AddressSanitizer failed to allocate 0x7 bytes\n", "panic: giving up\n",
                             "==1==ERROR: LeakSanitizer: detected memory leaks\n", ""}) {
    EXPECT_EQ(traceIn(output), "none") << output;
  }
}

TEST(Trace, MessagesAreGroupedWithoutTheirValues) {
  EXPECT_EQ(gistOf("line 7: point -3 is 'a b'"), gistOf("line 12: point 8 is 'c'"));
  EXPECT_NE(gistOf("loader.c:42: Assertion failed"), gistOf("loader.c:57: Assertion failed"));
}

}  // namespace
}  // namespace datfuzz
