/* On x86, clang warns at each call with a vector wider than the processor's that the calling
 * convention differs from a wider processor's, and PoCL prints the count. No call here crosses
 * from one to the other. */
#if defined(__clang__) && defined(__x86_64__)
#pragma clang diagnostic ignored "-Wpsabi"
#endif
